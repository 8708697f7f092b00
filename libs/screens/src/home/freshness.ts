import type { Kept } from './kept-answers.service.js';

/** How soon a reader comes back for an answer that was not ready. */
export const POLL_MS = 600;
/** Glances and blocks have no schedule of their own, so an open page reads them this often. */
const LONGEST_MS = 600_000;

/** `stale` is the last good answer after a failure, and `masked` is withheld until the owner asks. */
export const PANEL_STATES = ['ready', 'stale', 'empty', 'failed', 'loading', 'masked'] as const;
export type PanelState = (typeof PANEL_STATES)[number];

export type Timing = Pick<Kept<unknown>, 'isPending' | 'dueAt'>;

export function stateOf({ good, hasFailed }: Kept<unknown>): PanelState {
  if (hasFailed) return good?.value ? 'stale' : 'failed';
  if (!good) return 'loading';
  return good.value ? 'ready' : 'empty';
}

/** How long until reading again would bring something new. */
export function nextReadIn(timings: Timing[], now: Date): number {
  if (timings.some(({ isPending }) => isPending)) return POLL_MS;
  const waits = timings.flatMap(({ dueAt }) => (dueAt ? [dueAt.getTime() - now.getTime()] : []));
  return Math.max(POLL_MS, Math.min(LONGEST_MS, ...waits));
}
