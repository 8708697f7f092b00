import { type FindOperator, Raw } from 'typeorm';

/** Matches a conversation's id, and the ids of those that were delegated from it and asked for an approval. */
export function withinOrBelow(conversationId: string): FindOperator<string> {
  const delegated =
    'select conversation_id from steward.actions where parent_conversation_id = :conversationId';
  return Raw((column) => `${column} = any(array(${delegated}) || cast(:conversationId as uuid))`, {
    conversationId,
  });
}
