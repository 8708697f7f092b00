import type { Conversation, Step } from '#libs/runs';
import { toolCallView } from '../runs/run.view.js';
import type { ConversationDto, MessageDto } from './conversations.dto.js';

export function conversationView(conversation: Conversation): ConversationDto {
  const { id, agentId, title, team, parentId, untrusted, createdAt, updatedAt } = conversation;
  return {
    id,
    agentId,
    title,
    isGroup: team !== null,
    parentId,
    untrusted,
    createdAt: createdAt.toISOString(),
    updatedAt: updatedAt.toISOString(),
  };
}

export function messageView({ message, calls }: Step): MessageDto {
  const { id, runId, role, agentId, text, imageIds, carryOver, createdAt } = message;
  return {
    id,
    runId,
    role,
    agentId,
    text,
    imageIds,
    carryOver,
    toolCalls: calls.map(toolCallView),
    createdAt: createdAt.toISOString(),
  };
}
