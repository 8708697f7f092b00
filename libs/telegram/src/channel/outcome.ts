import type { DeliveryOutcome } from '#libs/notifications';
import { type Fault, FORBIDDEN, isBadToken, TOO_MANY_REQUESTS } from '../bot-api/answer.js';

const FIRST_SERVER_ERROR = 500;
const UNAVAILABLE = 503;

/** A message is tried again only when it certainly did not arrive. A gateway's error leaves that open. */
export function outcomeOf(fault: Fault): DeliveryOutcome {
  const { why } = fault;
  if (fault.kind === 'unreachable') return { kind: 'retry', why };
  if (fault.kind === 'refused') {
    const { code, retryAfterMs: afterMs } = fault;
    if (code === TOO_MANY_REQUESTS || code === UNAVAILABLE || isBadToken(fault))
      return { kind: 'retry', why, afterMs };
    if (code === FORBIDDEN)
      return { kind: 'refused', why: `${why} Check that the bot is paired and not blocked.` };
    if (code < FIRST_SERVER_ERROR) return { kind: 'refused', why };
  }
  return { kind: 'unknown', why: `${why} The message may or may not have arrived.` };
}
