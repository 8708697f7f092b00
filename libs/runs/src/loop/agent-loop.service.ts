import { Injectable } from '@nestjs/common';
import { Refusal } from '#libs/kernel';
import { ToolRegistry } from '#libs/tools';
import { refuseOutsider } from '../conversations/membership.js';
import type { Lease } from '../lifecycle/lease.js';
import { RunLedger } from '../lifecycle/run-ledger.service.js';
import { RunOrigins } from '../lifecycle/run-origins.service.js';
import { Roster } from '../roster.service.js';
import { Transcripts } from '../transcript/transcripts.service.js';
import { CallRunner } from './call-runner.service.js';
import { ModelStep } from './model-step.service.js';
import { nextMove } from './next-move.js';
import { TurnBudget } from './turn-budget.service.js';
import type { Turn } from './turn.js';

@Injectable()
export class AgentLoop {
  constructor(
    private readonly roster: Roster,
    private readonly origins: RunOrigins,
    private readonly registry: ToolRegistry,
    private readonly transcripts: Transcripts,
    private readonly callRunner: CallRunner,
    private readonly modelStep: ModelStep,
    private readonly budget: TurnBudget,
    private readonly ledger: RunLedger,
  ) {}

  /** Carries the run on until it ends or has to wait. Each move is committed before the next is chosen. */
  async run(lease: Lease, signal: AbortSignal): Promise<void> {
    const { run, job } = lease;
    const { isAttended } = this.origins.of(run);
    let calls = run.steps > 0 ? await this.transcripts.latestCallsOf(run.id) : [];
    while (run.status === 'running') {
      signal.throwIfAborted();
      job.stopping.throwIfAborted();
      // Read for every move, so that a grant which the owner narrows mid-run holds at once.
      const ready = await this.roster.ready(run.agentId);
      refuseOutsider(lease.conversation, run.agentId);
      const tools = this.origins.toolsFor(run, ready.tools);
      const turn: Turn = { ...ready, tools, isAttended, lease, signal };
      const move = nextMove(calls, (tool) => this.registry.get(tool));
      switch (move.kind) {
        case 'call':
          await this.callRunner.call(turn, move.call);
          break;
        case 'skip':
          await this.callRunner.skip(turn, move.call, move.why);
          break;
        case 'recover':
          await this.callRunner.recover(turn, move.call);
          break;
        case 'halt':
          throw new Refusal(
            'conflict',
            `${move.call.tool} went wrong, which ends the run. ${move.call.result}`,
          );
        case 'wait':
          await lease.write((locked) => this.ledger.suspend(locked));
          break;
        case 'reply': {
          const spent = await this.budget.problemFor(turn);
          if (spent) await lease.write((locked) => this.ledger.giveUp(locked, 'stopped', spent));
          else calls = await this.modelStep.take(turn, calls, move.mayCallTools);
          break;
        }
      }
    }
  }
}
