import { Injectable } from '@nestjs/common';
import { AgentFiles } from '#libs/agents';
import { Transactions } from '#libs/database';
import { type Accepted, Inbox, type IncomingMessage, Rooms } from '#libs/runs';
import { mentionsIn } from './mentions.js';

const EVERYONE = 'all';
const ALSO_NAMED = "The owner's last message names you too. Answer your part of it.";

/** The owner's messages. In a group, each member that one mentions answers it in turn. */
@Injectable()
export class GroupTalk {
  constructor(
    private readonly inbox: Inbox,
    private readonly rooms: Rooms,
    private readonly agents: AgentFiles,
    private readonly transactions: Transactions,
  ) {}

  /** Returns the run of the first to answer. */
  async accept(message: IncomingMessage): Promise<Accepted> {
    const [first, ...others] = await this.membersNamedIn(message);
    if (!first) return this.inbox.accept(message);
    return this.transactions.run(async (tx) => {
      const accepted = await this.inbox.acceptIn(tx, { ...message, agentId: first });
      const { conversationId, runId } = accepted;
      const lineage = { requestId: runId, parentRunId: runId, depth: 0 };
      for (const agentId of others) {
        await this.inbox.acceptIn(tx, {
          conversationId,
          agentId,
          text: ALSO_NAMED,
          origin: message.origin,
          lineage,
        });
      }
      return accepted;
    });
  }

  private async membersNamedIn({ conversationId, text }: IncomingMessage): Promise<string[]> {
    const handles = mentionsIn(text);
    const room = conversationId && handles.length > 0 && (await this.rooms.find(conversationId));
    if (!room) return [];
    const files = await this.agents.list();
    const members = room.team.members.flatMap((id) => files.find((file) => file.id === id) ?? []);
    const named = handles.flatMap((handle) => {
      const member = members.find(({ id, agent }) => (agent?.handle ?? id) === handle);
      return member ?? (handle === EVERYONE ? members : []);
    });
    return [...new Set(named.map(({ id }) => id))];
  }
}
