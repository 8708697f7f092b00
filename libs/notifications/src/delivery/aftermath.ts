import type { DeliveryOutcome } from '../channel.js';
import { quietHold } from '../gates/hold.js';
import type { Notification } from '../notification.entity.js';
import type { Rules } from '../settings/settings.js';
import type { Delivery } from './delivery.entity.js';

/** With the waits below, about a day. */
const MAX_ATTEMPTS = 30;
const FIRST_WAIT_MS = 2_000;
const LONGEST_WAIT_MS = 3_600_000;
const LONGEST_ASKED_WAIT_MS = 24 * 3_600_000;

type Change = Pick<Delivery, 'state' | 'note'> & Partial<Pick<Delivery, 'dueAt'>>;

interface Attempt {
  message: Pick<Notification, 'kind' | 'urgency' | 'priority' | 'createdAt' | 'doneAt'>;
  /** How many there have been, with this one. */
  attempts: number;
  now: Date;
}

/** What an attempt's outcome makes of its delivery. */
export function aftermathOf(outcome: DeliveryOutcome, attempt: Attempt, rules: Rules): Change {
  switch (outcome.kind) {
    case 'sent':
      return { state: 'sent', note: null };
    case 'refused':
      return { state: 'failed', note: outcome.why };
    case 'unknown':
      return { state: 'unknown', note: outcome.why };
    case 'retry':
      return retry(outcome.why, outcome.afterMs || 0, attempt, rules);
  }
}

function retry(note: string, askedMs: number, { message, attempts, now }: Attempt, rules: Rules): Change {
  if (message.doneAt) return { state: 'withdrawn', note };
  if (attempts >= MAX_ATTEMPTS) return { state: 'failed', note: `${note} It was tried ${attempts} times.` };
  const backOffMs = Math.min(FIRST_WAIT_MS * 3 ** (attempts - 1), LONGEST_WAIT_MS);
  const earliest = new Date(now.getTime() + Math.max(backOffMs, Math.min(askedMs, LONGEST_ASKED_WAIT_MS)));
  return { state: 'waiting', note, dueAt: quietHold(message, rules, earliest)?.until ?? earliest };
}
