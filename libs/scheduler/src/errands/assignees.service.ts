import { Injectable } from '@nestjs/common';
import { Refusal } from '#libs/kernel';
import { Roster } from '#libs/runs';

export interface Addressee {
  agentId?: string | null;
  agentRole?: string | null;
}

/** Says which agent takes a piece of work. A role is looked up each time, so it survives a change of agents. */
@Injectable()
export class Assignees {
  constructor(private readonly roster: Roster) {}

  async resolve({ agentId, agentRole }: Addressee): Promise<string> {
    if (agentId) return (await this.roster.ready(agentId)).agent.id;
    const ready = (await this.roster.list()).flatMap(({ agent, problem }) =>
      agent && !problem ? agent : [],
    );
    const holder = ready.find(({ roles }) => roles.includes(agentRole ?? 'overview'));
    if (holder) return holder.id;
    if (agentRole) {
      throw new Refusal('conflict', `No agent that can run has the role ${agentRole}. Give one that role.`);
    }
    const standIn = ready.find((agent) => agent.default) ?? ready[0];
    if (!standIn) throw new Refusal('conflict', 'There is no agent that can run. Create one.');
    return standIn.id;
  }

  /** Why nobody can take it, or null. */
  async problemOf(addressee: Addressee): Promise<string | null> {
    try {
      await this.resolve(addressee);
      return null;
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  }
}
