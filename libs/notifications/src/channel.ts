import type { NotificationDraft, Priority } from './draft.js';

export interface OutgoingMessage extends Omit<NotificationDraft, 'link'> {
  id: string;
  priority: Priority;
  /** `url` is there when Steward knows its public address. */
  link?: { route: string; label?: string; url?: string };
}

/** One attempt at a message, for a channel that sends it in several parts. */
export interface Sending {
  signal: AbortSignal;
  /** How many parts earlier attempts delivered. They must not be sent again. */
  partsSent: number;
  /** Records that one more has arrived. */
  partSent(): Promise<void>;
}

export type DeliveryOutcome =
  | { kind: 'sent' }
  /** It certainly did not arrive, and may later. */
  | { kind: 'retry'; why: string; afterMs?: number }
  | { kind: 'refused'; why: string }
  /** It left, and no answer came. It is not repeated by itself. A throw counts as this. */
  | { kind: 'unknown'; why: string };

/** A way to reach the owner. */
export interface Channel {
  kind: string;
  /** Absent for the host's own. */
  plugin?: string;
  /** Null while it cannot carry a message, as when it is not set up. */
  describe(): Promise<{ label: string; where?: string } | null>;
  deliver(message: OutgoingMessage, sending: Sending): Promise<DeliveryOutcome>;
}
