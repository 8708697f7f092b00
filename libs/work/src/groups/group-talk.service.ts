import { Injectable } from '@nestjs/common';
import { clip, Refusal } from '#libs/kernel';
import { type Accepted, Inbox, type IncomingMessage, Rooms, Roster } from '#libs/runs';
import { mentionsIn } from './mentions.js';

const EVERYONE = 'all';

/** The owner's messages. In a group, each member that one mentions answers it in turn. */
@Injectable()
export class GroupTalk {
  constructor(
    private readonly inbox: Inbox,
    private readonly rooms: Rooms,
    private readonly roster: Roster,
  ) {}

  /** Returns the run of the first to answer. */
  async accept(message: IncomingMessage): Promise<Accepted> {
    const [agentId, ...others] = await this.membersNamedIn(message);
    return agentId ? this.inbox.acceptForAll({ ...message, agentId }, others) : this.inbox.accept(message);
  }

  private async membersNamedIn({ conversationId, text }: IncomingMessage): Promise<string[]> {
    const handles = mentionsIn(text);
    const room = conversationId && handles.length > 0 && (await this.rooms.find(conversationId));
    if (!room) return [];
    const entries = await this.roster.among(room.team.members);
    const members = room.team.members.flatMap((id) => entries.find((entry) => entry.id === id) ?? []);
    const named = handles.flatMap((handle) => {
      const member = members.find(({ id, agent }) => (agent?.handle ?? id) === handle);
      return member ?? (handle === EVERYONE ? members.filter(({ problem }) => !problem) : []);
    });
    if (named.length === 0 && text.trimStart().toLowerCase().startsWith(`@${handles[0]}`)) {
      const choice = members.map(({ id, agent }) => `@${agent?.handle ?? id}`).join(', ');
      throw new Refusal(
        'invalid',
        `No member is called @${clip(handles[0] ?? '', 40)}. The members are ${choice}.`,
      );
    }
    return [...new Set(named.map(({ id }) => id))];
  }
}
