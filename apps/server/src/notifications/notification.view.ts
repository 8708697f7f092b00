import type { InboxEntry } from '#libs/notifications';
import type { NotificationDto } from './notifications.dto.js';

export function notificationView(entry: InboxEntry): NotificationDto {
  const { id, kind, urgency, priority, title, text, isMarkdown, link, fileIds, ask, repeats } = entry;
  const { state, note, needsYou, canResend, plugin, agentId, conversationId, actionId, createdAt } = entry;
  const content = { title, priority, kind, urgency, text, isMarkdown, link, fileIds, ask };
  const standing = { state, note, repeats, needsYou, canResend };
  const origin = { plugin, agentId, conversationId, actionId, createdAt };
  return {
    id,
    ...content,
    ...standing,
    ...origin,
    heldUntil: state === 'held' ? entry.dueAt : null,
    isRead: entry.readAt !== null,
    offers: entry.offers.map(({ label, prompt, isTaken = false }) => ({ label, prompt, isTaken })),
    deliveries: entry.deliveries.map((delivery) => ({
      channel: delivery.channel,
      state: delivery.state,
      note: delivery.note,
      attempts: delivery.attempts,
      nextAttemptAt: delivery.state === 'waiting' ? delivery.dueAt : null,
    })),
  };
}
