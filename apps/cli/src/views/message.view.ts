import type { MessageDto } from '../api/dtos.js';
import { indent, when } from '../terminal/layout.js';
import { callDetails } from './run.view.js';

/** Only the headings start at the margin, so no message can pass for another speaker's. */
export function messageDetails(message: MessageDto, agentId: string): string {
  const agent = message.agentId ?? agentId;
  const speaker = { user: 'You', assistant: agent, post: agent, notice: 'Steward', problem: 'Steward' }[
    message.role
  ];
  const lines = [
    message.text,
    ...message.imageIds.map((id) => `[image ${id}]`),
    ...message.toolCalls.map(callDetails),
  ];
  return `${speaker}, ${when(message.createdAt)}\n${indent(lines.filter(Boolean).join('\n'))}`;
}
