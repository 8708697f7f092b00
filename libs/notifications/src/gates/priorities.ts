import { type NotificationDraft, PRIORITIES, type Priority } from '../draft.js';

const DEFAULT_MAX_PRIORITY = 'high';

export function outranks(priority: Priority, other: Priority): boolean {
  return PRIORITIES.indexOf(priority) < PRIORITIES.indexOf(other);
}

/** It skips cooldowns and batches, and neither expiry nor a repeat takes it away. */
export function isProtected(priority: Priority): boolean {
  return outranks(priority, 'urgent');
}

/** A plugin's message is held to its own cap and to the owner's, whichever is stricter. */
export function cappedPriority(draft: NotificationDraft, ownerCap: Priority): Priority {
  const { priority = 'normal', plugin, maxPriority = DEFAULT_MAX_PRIORITY } = draft;
  const caps = plugin === undefined ? [] : [maxPriority, ownerCap];
  return caps.reduce((lowest, cap) => (outranks(lowest, cap) ? cap : lowest), priority);
}
