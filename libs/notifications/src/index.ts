export type { Channel, DeliveryOutcome, OutgoingMessage, Sending } from './channel.js';
export type { NotificationDraft, Offer } from './draft.js';
export { NotificationsModule } from './notifications.module.js';
