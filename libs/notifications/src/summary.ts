import { clip } from '#libs/kernel';
import { DAY_BATCH, RECAP_BATCH } from './compose.js';
import { type NotificationDraft, signedTitle } from './draft.js';
import { outranks } from './gates/priorities.js';
import type { Notification } from './notification.entity.js';

/** More than these are counted, and left to the inbox. */
export const SUMMARY_LINES = 40;
const TEXT_LENGTH = 240;

type Line = Pick<Notification, 'kind' | 'plugin' | 'title' | 'text' | 'priority' | 'ask'>;

/** The one message that stands for a batch. `lines` are its first, and `count` is of all. */
export function summaryOf(batch: string, lines: Line[], count: number): NotificationDraft & { text: string } {
  const rest = count > lines.length ? [`… and ${count - lines.length} more in the inbox.`] : [];
  const priorities = lines.map(({ priority }) => priority);
  return {
    kind: 'recap',
    urgency: 'now',
    priority: priorities.reduce((highest, other) => (outranks(other, highest) ? other : highest), 'low'),
    title: titleOf(batch, count),
    text: [...lines.map(lineOf), ...rest].join('\n'),
    link: { route: '/notifications' },
  };
}

function titleOf(batch: string, count: number): string {
  if (batch === RECAP_BATCH) return `Your week: ${count} ${count === 1 ? 'note' : 'notes'}`;
  return batch === DAY_BATCH ? `Your day: ${count} messages` : `${count} messages from the ${batch}`;
}

function lineOf(line: Line): string {
  const { text, ask } = line;
  const details = text && clip(text.replaceAll(/\s+/g, ' '), TEXT_LENGTH);
  return `• ${[signedTitle(line), details, ask].filter(Boolean).join(' – ')}`;
}
