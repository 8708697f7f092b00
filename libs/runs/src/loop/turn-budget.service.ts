import { Injectable } from '@nestjs/common';
import { RunOrigins } from '../lifecycle/run-origins.service.js';
import { Exchanges } from '../teams/exchanges.service.js';
import { Rooms } from '../teams/rooms.service.js';
import type { Turn } from './turn.js';

@Injectable()
export class TurnBudget {
  constructor(
    private readonly origins: RunOrigins,
    private readonly rooms: Rooms,
    private readonly exchanges: Exchanges,
  ) {}

  /** Why the model may not be asked again, if so. */
  async problemFor({ agent, lease: { run, conversation } }: Turn): Promise<string | undefined> {
    const { maxTurns = Infinity } = this.origins.of(run);
    if (run.steps >= maxTurns)
      return `${agent.name} used all ${maxTurns} of the turns that it had for this task.`;
    if (run.steps >= agent.maxTurns) {
      return `${agent.name} used all ${agent.maxTurns} of its turns. Write again to let it carry on, or raise its maxTurns.`;
    }
    const { team } =
      (run.callId && conversation.parentId ? await this.rooms.find(conversation.parentId) : conversation) ??
      {};
    if (team && (await this.exchanges.tallyOf(run)).turns >= team.turnBudget) {
      return `The group used all ${team.turnBudget} of its turns before ${agent.name} was done. Write again to let it carry on, or raise its turn budget.`;
    }
    return undefined;
  }
}
