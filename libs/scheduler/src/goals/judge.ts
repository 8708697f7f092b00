import type { Goal } from './goal.entity.js';
import { isBehind, meets, nextMorning, periodMsOf } from './pace.js';

export type Reading =
  | { kind: 'measured'; value: number; asOf: Date; currency?: string; note?: string }
  | { kind: 'unmeasured'; note: string };

export type News = 'reached' | 'missed' | 'milestone' | 'off-track' | 'not-measured';

export interface Verdict {
  goal: Goal;
  news?: News;
}

/** What a check makes of an open goal. Without a reading, only the deadline is looked at. */
export function judge(before: Goal, reading: Reading | undefined, now: Date, zone: string): Verdict {
  const goal = reading ? withReading(before, reading, now) : before;
  const ended = { ...goal, endedAt: now, nextCheckAt: null };
  if (reading?.kind === 'measured' && meets(goal, reading.value, goal.target)) {
    return { goal: { ...ended, state: 'reached' }, news: 'reached' };
  }
  if (goal.deadline <= now) return { goal: { ...ended, state: 'missed' }, news: 'missed' };
  if (!reading) return { goal };
  if (reading.kind === 'unmeasured') {
    // A plugin may have one bad day.
    const missesToTell = goal.metric === null ? 1 : 2;
    return { goal, news: goal.misses === missesToTell ? 'not-measured' : undefined };
  }
  if (before.baseline !== null && goal.passed.length > before.passed.length)
    return { goal, news: 'milestone' };
  if (!goal.isOffTrack || (goal.quietUntil && goal.quietUntil > now)) return { goal };
  return { goal: { ...goal, quietUntil: nextMorning(goal.cadence, now, zone) }, news: 'off-track' };
}

/**
 * A figure is judged by its own date, so one that never changes would stay on track up to the deadline. It stops
 * counting once it is older than a cadence and would be behind today.
 */
export function unlessStale(goal: Goal, reading: Reading, now: Date): Reading {
  if (reading.kind === 'unmeasured' || reading.value !== goal.value) return reading;
  const isOld = now.getTime() - reading.asOf.getTime() > periodMsOf(goal.cadence);
  if (!isOld || !isBehind(goal, reading.value, now)) return reading;
  return { kind: 'unmeasured', note: "The metric's figure is too old to say whether the goal is on track." };
}

export function withReading(goal: Goal, reading: Reading, now: Date): Goal {
  if (reading.kind === 'unmeasured') {
    return {
      ...goal,
      misses: goal.misses + 1,
      unmeasuredSince: goal.unmeasuredSince ?? goal.valueAt ?? now,
      note: reading.note,
    };
  }
  const { value, currency, note = null } = reading;
  // An old figure is judged by where the goal should have been then.
  const valueAt = reading.asOf < now ? reading.asOf : now;
  const started = { ...goal, baseline: goal.baseline ?? value, baselineAt: goal.baselineAt ?? now };
  return {
    ...started,
    value,
    valueAt,
    note,
    currency: goal.currency ?? currency ?? null,
    passed: goal.milestones.filter((mark) => goal.passed.includes(mark) || meets(goal, value, mark)),
    isOffTrack: isBehind(started, value, valueAt),
    misses: 0,
    unmeasuredSince: null,
  };
}
