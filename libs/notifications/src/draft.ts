import { PRIORITIES } from '#libs/plugin-guest';

export { PRIORITIES };

/** When the owner should hear: at once, at the end of their day, or in the weekly recap. */
export type Urgency = 'now' | 'today' | 'digest';

/** Which gates a message passes. */
export type Priority = (typeof PRIORITIES)[number];

export type NotificationKind =
  | 'approval'
  | 'report'
  | 'reminder'
  | 'finding'
  | 'recap'
  | 'failure'
  | 'agent'
  | 'plugin'
  /** An answer in a chat that the owner holds on a channel. It passes no gate, and keeps its place in line. */
  | 'reply';

/** A button that starts an ordinary run with its prompt, in the message's conversation. */
export interface Offer {
  label: string;
  prompt: string;
}

export interface NotificationDraft {
  kind: NotificationKind;
  urgency: Urgency;
  /** `normal` when absent. */
  priority?: Priority;
  title: string;
  text?: string;
  /** The text is a model's Markdown, and not plain. */
  isMarkdown?: boolean;
  /** `route` is a path of the dashboard, such as `/alerts`. */
  link?: { route: string; label?: string };
  offers?: Offer[];
  /** Files of the library to send with it. */
  fileIds?: string[];
  /** What the owner is asked to do. With it, the message waits in the inbox until they have. */
  ask?: string;
  /** The approval that it is about. */
  actionId?: string;
  /** Names "this thing, again". */
  dedupeKey?: string;
  expiresAt?: Date;
  plugin?: string;
  /** The highest priority that the plugin declared for itself. `high` when absent. */
  maxPriority?: Priority;
  agentId?: string;
  conversationId?: string;
  /** The only channel to carry it. Otherwise the owner's settings pick. */
  channel?: string;
}

/** For where the sender has no place of its own, so that a plugin cannot pass for Steward or an agent. */
export function signedTitle({
  kind,
  plugin,
  title,
}: {
  kind: NotificationKind;
  plugin?: string | null;
  title: string;
}): string {
  return kind === 'plugin' ? `${plugin}: ${title}` : title;
}
