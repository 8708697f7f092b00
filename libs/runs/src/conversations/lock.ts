import type { Transaction } from '#libs/database';
import { Refusal } from '#libs/kernel';
import { Conversation } from './conversation.entity.js';

export function lockConversation({ manager }: Transaction, id: string): Promise<Conversation | null> {
  return manager.findOne(Conversation, { where: { id }, lock: { mode: 'pessimistic_write' } });
}

export function found(conversation: Conversation | null, id: string): Conversation {
  if (!conversation) throw new Refusal('not-found', `There is no conversation ${id}.`);
  return conversation;
}
