import { Refusal } from '#libs/kernel';
import type { Conversation } from './conversation.entity.js';

/** Throws unless the agent may speak in the conversation. */
export function refuseOutsider({ agentId: host, title, team }: Conversation, agentId: string): void {
  if (team?.isArchived) throw new Refusal('conflict', `The group ${title} is archived. Restore it first.`);
  if (team ? team.members.includes(agentId) : agentId === host) return;
  throw new Refusal(
    'invalid',
    team
      ? `${agentId} is not a member of ${title}.`
      : `That conversation is with ${host}, and not with ${agentId}.`,
  );
}
