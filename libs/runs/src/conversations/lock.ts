import type { Transaction } from '#libs/database';
import { Refusal } from '#libs/kernel';
import { Conversation } from './conversation.entity.js';

/** A stronger lock would block the check of a delegate's foreign key, and so deadlock with a stop of its parent. */
export function lockConversation({ manager }: Transaction, id: string): Promise<Conversation | null> {
  return manager.findOne(Conversation, { where: { id }, lock: { mode: 'for_no_key_update' } });
}

export function found(conversation: Conversation | null, id: string): Conversation {
  if (!conversation) throw new Refusal('not-found', `There is no conversation ${id}.`);
  return conversation;
}
