import type { Channel, OutgoingMessage } from '../channel.js';
import type { Notification } from '../notification.entity.js';

/** A stored message as a channel is handed it. A plugin's channel learns nothing that names an approval. */
export function outgoing(
  message: Notification,
  channel: Channel,
  publicUrl: URL | undefined,
): OutgoingMessage {
  const { id, kind, urgency, priority, title, isMarkdown, link, offers, fileIds } = message;
  const isOwn = channel.plugin === undefined;
  return {
    id,
    kind,
    urgency,
    priority,
    title,
    text: message.text ?? undefined,
    isMarkdown,
    link: link ? { ...link, url: publicUrl && new URL(`/#${link.route}`, publicUrl).href } : undefined,
    offers,
    fileIds,
    ask: message.ask ?? undefined,
    actionId: (isOwn ? message.actionId : null) ?? undefined,
    plugin: message.plugin ?? undefined,
    agentId: message.agentId ?? undefined,
    conversationId: message.conversationId ?? undefined,
    channel: message.channel ?? undefined,
  };
}
