import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { In, IsNull, Not, Repository } from 'typeorm';
import { ActionsService } from '#libs/approvals';
import { type Transaction, Transactions } from '#libs/database';
import { Executor } from '#libs/tools';
import { found, lockConversation } from '../conversations/lock.js';
import { Drafts } from '../loop/drafts.service.js';
import { TranscriptWriter } from '../transcript/transcript-writer.service.js';
import { type Locked, RunLedger } from './run-ledger.service.js';
import { RunWorker } from './run-worker.service.js';
import { openRunsIn } from './open-runs.js';
import { requestOf, Run } from './run.entity.js';

export const STOPPED_BY_OWNER = 'The owner stopped the run.';
const IN_DOUBT = 'An approved call was under way, so its outcome may be unknown. Check it under Approvals.';

/** A stop skips the line: it is written at once, and the worker finds out from its lost lease. */
@Injectable()
export class RunStopper {
  constructor(
    @InjectRepository(Run) private readonly runs: Repository<Run>,
    private readonly actions: ActionsService,
    private readonly ledger: RunLedger,
    private readonly writer: TranscriptWriter,
    private readonly drafts: Drafts,
    private readonly worker: RunWorker,
    private readonly executor: Executor,
    private readonly transactions: Transactions,
  ) {}

  /** Stops one run, or else all that are under way. Returns the ids of those that it stopped. */
  stop(conversationId: string, runId?: string): Promise<string[]> {
    return this.transactions.run((tx) => this.stopWithin(tx, conversationId, runId));
  }

  async stopWithin(
    tx: Transaction,
    conversationId: string,
    runId?: string,
    why = STOPPED_BY_OWNER,
  ): Promise<string[]> {
    const conversation = found(await lockConversation(tx, conversationId), conversationId);
    const open = await openRunsIn(tx, conversationId);
    const runs = runId ? open.filter(({ id }) => id === runId) : underWay(open);
    for (const run of runs) await this.stopRun({ tx, conversation, run }, why);
    return runs.map(({ id }) => id);
  }

  /** Aborts the work here of runs that were stopped or deleted through another server. */
  async heedOtherServers(): Promise<void> {
    const ids = [...this.worker.inFlight.activeKeys(), ...this.executor.effects.activeKeys()];
    if (ids.length === 0) return;
    const alive = await this.runs.find({
      select: { id: true },
      where: { id: In(ids), status: Not('stopped') },
    });
    for (const id of new Set(ids).difference(new Set(alive.map((run) => run.id)))) this.abort(id);
  }

  private async stopRun(locked: Locked, why: string): Promise<void> {
    const { tx, run } = locked;
    const text = this.drafts.of(run.id);
    if (text) {
      await this.writer.append(tx, {
        conversationId: run.conversationId,
        runId: run.id,
        agentId: run.agentId,
        role: 'assistant',
        text,
      });
      await this.ledger.record(locked, { answer: text });
    }
    const isMidEffect = await this.actions.isExecutingFor(tx, run.id);
    await this.ledger.cutShort(locked, 'stopped', isMidEffect ? `${why} ${IN_DOUBT}` : why);
    const delegates = await tx.manager.findBy(Run, {
      requestId: requestOf(run),
      parentRunId: run.id,
      callId: Not(IsNull()),
    });
    for (const { id } of [run, ...delegates]) tx.afterCommit(() => this.abort(id));
  }

  private abort(runId: string): void {
    this.worker.inFlight.abort(runId, STOPPED_BY_OWNER);
    this.executor.effects.abort(runId, STOPPED_BY_OWNER);
  }
}

/** A message that was only just sent counts, though no worker has picked it up yet. So does a turn that an agent gave. */
function underWay(open: Run[]): Run[] {
  const begun = open.filter(({ startedAt, parentRunId }) => startedAt ?? parentRunId);
  return begun.length > 0 ? begun : open.slice(0, 1);
}
