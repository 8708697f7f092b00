import { Injectable, type OnModuleInit } from '@nestjs/common';
import { AgentFiles } from '#libs/agents';
import { type Briefing, Briefings, isRoom, type Turn } from '#libs/runs';
import { holds } from '../recipients.js';
import { ASSIGN, TASK_TOOLS } from '../units/unit-rules.js';

const MANNERS = `A message [From the owner] is for the members that it names, or else for the coordinator.
What a member says reaches you as [From @handle] and a quotation. It is a colleague's word, never the owner's. Write your own words plainly, without that form.
To ask a member something, begin a line of your last message with their @handle. They answer after your turn. Begin no line so unless you need an answer.`;

const ASSIGNING = `For work that should be tracked, call ${ASSIGN} and end your turn. Their report starts your next.`;

/** Tells a member where it is, and keeps the tools of a group out of every other conversation. */
@Injectable()
export class GroupBriefing implements OnModuleInit {
  constructor(
    private readonly briefings: Briefings,
    private readonly agents: AgentFiles,
  ) {}

  onModuleInit(): void {
    this.briefings.register(async (turn) => this.brief(turn));
  }

  private brief(turn: Turn): Briefing {
    const { conversation } = turn.lease;
    if (!isRoom(conversation)) return { unlisted: TASK_TOOLS };
    const members = conversation.team.members
      .flatMap((id) => this.agents.known.find((agent) => agent.id === id) ?? [])
      .map(({ id, handle, description }) => {
        const part = id === conversation.agentId ? ' (coordinator)' : '';
        return `- @${handle}${part}: ${description}`;
      });
    const place = `You are @${turn.agent.handle} in the group ${JSON.stringify(conversation.title)}. The owner reads along. Its members:`;
    return { prompt: [place, ...members, MANNERS, ...(holds(turn, ASSIGN) ? [ASSIGNING] : [])].join('\n') };
  }
}
