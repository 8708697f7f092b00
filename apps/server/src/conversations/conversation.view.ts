import type { Conversation, Step } from '#libs/runs';
import { toolCallView } from '../runs/run.view.js';
import type { ConversationDto, MessageDto } from './conversations.dto.js';

export function conversationView({
  id,
  agentId,
  title,
  untrusted,
  createdAt,
  updatedAt,
}: Conversation): ConversationDto {
  return {
    id,
    agentId,
    title,
    untrusted,
    createdAt: createdAt.toISOString(),
    updatedAt: updatedAt.toISOString(),
  };
}

export function messageView({ message, calls }: Step): MessageDto {
  const { id, runId, role, text, imageIds, carryOver, createdAt } = message;
  return {
    id,
    runId,
    role,
    text,
    imageIds,
    carryOver,
    toolCalls: calls.map(toolCallView),
    createdAt: createdAt.toISOString(),
  };
}
