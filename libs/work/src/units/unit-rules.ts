import type { RosterEntry } from '#libs/runs';
import { holds, whyTakesNoWork } from '../recipients.js';
import type { Closure, Report, WorkUnit } from './work-unit.entity.js';

export const ASSIGN = 'tasks.assign';
export const REPORT = 'tasks.report';
export const CLOSE = 'tasks.close';
export const READ = 'tasks.read';
export const TASK_TOOLS = [ASSIGN, REPORT, CLOSE, READ];

export type Standing = Pick<WorkUnit, 'reference' | 'state' | 'creatorId' | 'assigneeId' | 'readBy'>;

interface Actor {
  /** Of its run. */
  id: string;
  agentId: string;
}

export function whyTakesNoUnit(entry: RosterEntry): string | null {
  const ungranted = `${entry.id} is not granted ${REPORT}, so it could not report. The owner can add tasks to its tools.`;
  return whyTakesNoWork(entry) ?? (holds(entry, REPORT) ? null : ungranted);
}

export function whyNoReport(unit: Standing, actor: Actor, state: Report['state']): string | null {
  const { reference } = unit;
  if (actor.agentId !== unit.assigneeId)
    return `Only ${unit.assigneeId}, its assignee, can report on ${reference}.`;
  if (unit.state === 'review') return `${reference} is in review, and takes no further report.`;
  if (unit.state === 'blocked' && state === 'blocked')
    return `${reference} is already blocked. It can only go to review.`;
  return whyClosed(unit);
}

export function whyNoClose(unit: Standing, actor: Actor, state: 'done' | 'cancelled'): string | null {
  const { reference } = unit;
  if (actor.agentId !== unit.creatorId) return `Only ${unit.creatorId}, its creator, can close ${reference}.`;
  if (unit.state === 'blocked' && state === 'done') {
    return `${reference} is blocked, so it cannot be done. Cancel it, or carry it on with ${ASSIGN} and follows.`;
  }
  return whyClosed(unit) ?? whyUnread(unit, actor);
}

export function whyNoContinuation(unit: Standing, actor: Actor, assigneeId: string): string | null {
  const { reference } = unit;
  if (actor.agentId !== unit.creatorId)
    return `Only ${unit.creatorId}, its creator, can carry on ${reference}.`;
  if (assigneeId !== unit.assigneeId)
    return `${reference} can only be carried on by its assignee, ${unit.assigneeId}.`;
  if (unit.state === 'assigned') return `${reference} has no report yet, so there is nothing to carry on.`;
  return whyClosed(unit) ?? whyUnread(unit, actor);
}

export function whyClosed({ reference, state }: Standing): string | null {
  return state === 'done' || state === 'cancelled' ? `${reference} is closed: it is ${state}.` : null;
}

/** Of a unit that is open. */
export function closureOf({ state }: Standing, via: Closure['via']): Closure {
  return { from: state as Closure['from'], via };
}

function whyUnread({ reference, state, readBy }: Standing, actor: Actor): string | null {
  if (state === 'assigned' || readBy === actor.id) return null;
  return `This turn has not read the latest report on ${reference}. Call ${READ} first.`;
}
