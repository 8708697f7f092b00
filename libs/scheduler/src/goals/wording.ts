import { localTime, type Profile } from '#libs/owner';
import type { Goal } from './goal.entity.js';
import { expectedAt } from './pace.js';

export const GOAL_STATUSES = [
  'on-track',
  'off-track',
  'not-measured',
  'reached',
  'missed',
  'closed',
] as const;
export type GoalStatus = (typeof GOAL_STATUSES)[number];

export function statusOf({ state, unmeasuredSince, isOffTrack }: Goal): GoalStatus {
  if (state !== 'open') return state;
  if (unmeasuredSince) return 'not-measured';
  return isOffTrack ? 'off-track' : 'on-track';
}

export function inUnit({ unit, currency }: Pick<Goal, 'unit' | 'currency'>, value: number): string {
  const number = value.toLocaleString('en', { maximumFractionDigits: Math.abs(value) < 1 ? 4 : 2 });
  switch (unit) {
    case 'number':
    case 'count':
      return number;
    case 'currency':
      return currency ? value.toLocaleString('en', { style: 'currency', currency }) : number;
    case 'percent':
      return `${number}%`;
    case 'minutes':
      return `${number} min`;
    default:
      return `${number} ${unit}`;
  }
}

/** Where a goal stands, for the owner or its holder. */
export function standingOf(goal: Goal, profile: Profile): string {
  const { value, valueAt, target, deadline, direction, state, unmeasuredSince } = goal;
  const expected = state === 'open' && goal.isOffTrack && valueAt ? expectedAt(goal, valueAt) : null;
  const sentences = [
    `The target is ${inUnit(goal, target)} or ${direction === 'up' ? 'more' : 'less'} by ${localTime(deadline, profile)}.`,
    value !== null && valueAt && `It was ${inUnit(goal, value)} on ${localTime(valueAt, profile)}.`,
    expected !== null && `At an even pace it would have been ${inUnit(goal, expected)}.`,
    unmeasuredSince && `It has not been measured ${value === null ? 'yet' : 'since'}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

/** All that the owner agrees to. */
export function termsOf(goal: Goal, profile: Profile): string {
  const { title, metric, params, cadence, holder, milestones } = goal;
  const narrowing = Object.keys(params).length > 0 ? ` with ${JSON.stringify(params)}` : '';
  const lines = [
    `"${title}", held by ${holder}.`,
    standingOf(goal, profile),
    metric ? `It is measured ${cadence} by ${metric}${narrowing}.` : `You supply the number, ${cadence}.`,
    milestones.length > 0 && `Milestones: ${milestones.map((mark) => inUnit(goal, mark)).join(', ')}.`,
    'A check calls the model only when it has news.',
  ];
  return lines.filter(Boolean).join('\n');
}
