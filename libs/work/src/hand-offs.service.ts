import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Refusal } from '#libs/kernel';
import { Exchanges, Inbox, lineageAfter, type Locked, openRunsIn, requestOf, RunOrigins } from '#libs/runs';

const MAX_DEPTH = 3;
const MAX_HAND_OFFS = 24;

const TURN = 'group-turn';
export const ASSIGNMENT = 'assignment';

interface Cue {
  agentId: string;
  depth: number;
  /** What Steward tells that agent as its turn begins. */
  text: string;
}

/** The turns that one member of a group gives another. Each starts once the giver's own has ended. */
@Injectable()
export class HandOffs implements OnModuleInit {
  constructor(
    private readonly inbox: Inbox,
    private readonly origins: RunOrigins,
    private readonly exchanges: Exchanges,
  ) {}

  onModuleInit(): void {
    for (const name of [TURN, ASSIGNMENT]) {
      this.origins.register(name, { isAttended: false, onRest: () => Promise.resolve() });
    }
  }

  /** Throws if the run may not pass work on to that depth. */
  async checkLimits({ tx, run }: Locked, depth: number): Promise<void> {
    if (depth > MAX_DEPTH) {
      throw new Refusal('too-many', `Work cannot be passed on more than ${MAX_DEPTH} agents deep.`);
    }
    if ((await this.exchanges.tallyOf(run, tx)).handOffs >= MAX_HAND_OFFS) {
      throw new Refusal(
        'too-many',
        `One message has already led to ${MAX_HAND_OFFS} hand-offs, which is the limit. The owner can write again to carry on.`,
      );
    }
  }

  /** An agent resumes at its own depth only in an exchange that came through it. Otherwise this is a hand-off. */
  async depthOnReturnTo({ tx, run }: Locked, agentId: string): Promise<number> {
    const askers = await this.exchanges.askersOf(run, tx);
    return askers.find((asker) => asker.agentId === agentId)?.depth ?? 1;
  }

  /** Returns the id of the run. An agent that is already in line hears everything in that one turn. */
  async giveTurn(giver: Locked, cue: Cue): Promise<string> {
    const { tx, conversation, run } = giver;
    const inLine = (await openRunsIn(tx, conversation.id)).find(
      (other) =>
        other.agentId === cue.agentId &&
        other.origin !== ASSIGNMENT &&
        requestOf(other) === requestOf(run) &&
        !other.startedAt,
    );
    return inLine?.id ?? this.start(giver, cue, TURN);
  }

  /** Returns the id of a run that serves that one work unit. */
  giveAssignment(giver: Locked, cue: Cue): Promise<string> {
    return this.start(giver, cue, ASSIGNMENT);
  }

  private async start({ tx, conversation, run }: Locked, cue: Cue, origin: string): Promise<string> {
    const { runId } = await this.inbox.acceptIn(tx, {
      conversationId: conversation.id,
      agentId: cue.agentId,
      text: cue.text,
      origin,
      lineage: lineageAfter(run, cue.depth),
    });
    return runId;
  }
}
