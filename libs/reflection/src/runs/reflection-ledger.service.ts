import { Injectable } from '@nestjs/common';
import { IsNull } from 'typeorm';
import { type Transaction, Transactions } from '#libs/database';
import { JobKind, JobQueue } from '#libs/jobs';
import { Clock, LiveEvents, newId } from '#libs/kernel';
import { MemoryService, REFLECTION_ID } from '#libs/memory';
import type { Distillate } from '../distilling/distiller.service.js';
import { Facts } from '../facts/facts.service.js';
import { ReflectionSchedule } from '../schedules/schedule.entity.js';
import { Reflection } from './reflection.entity.js';
import { UnreadExchanges } from './unread-exchanges.service.js';

export const REFLECT = new JobKind<{ id: string }>('reflection.run');
export const REFLECTED = new JobKind<{ id: string }>('reflection.ended');

/** A reflection in the hands of one worker. */
export interface Claim {
  id: string;
  lease: string;
  schedule: ReflectionSchedule;
}

/** Every change to a reflection. Each is one transaction, with whatever follows from it. */
@Injectable()
export class ReflectionLedger {
  constructor(
    private readonly exchanges: UnreadExchanges,
    private readonly facts: Facts,
    private readonly memory: MemoryService,
    private readonly transactions: Transactions,
    private readonly jobs: JobQueue,
    private readonly events: LiveEvents,
    private readonly clock: Clock,
  ) {}

  /** Hold the schedule's lock. With nothing to read it is skipped here, and no job is made. */
  async start(
    tx: Transaction,
    schedule: ReflectionSchedule,
    trigger: Reflection['trigger'],
  ): Promise<Reflection> {
    const { manager } = tx;
    const { id: target } = schedule;
    const open = await manager.findOneBy(Reflection, { target, finishedAt: IsNull() });
    if (open) return open;

    const isSkipped = (await this.exchanges.count(manager, schedule)) === 0;
    const row = { id: newId(), target, trigger, createdAt: this.clock.now() };
    // Only the latest skip is kept, or a quiet week would bury the history.
    await manager.delete(Reflection, { target, state: 'skipped' });
    if (isSkipped) {
      await manager.insert(Reflection, { ...row, state: 'skipped', finishedAt: row.createdAt });
    } else {
      await manager.update(ReflectionSchedule, target, { readsFrom: this.exchanges.readsFrom(schedule) });
      await manager.insert(Reflection, { ...row, state: 'queued' });
      await this.jobs.add(tx, REFLECT, { id: row.id });
    }
    this.announce(tx);
    return manager.findOneByOrFail(Reflection, { id: row.id });
  }

  /** Undefined when it has ended. */
  claim(id: string): Promise<Claim | undefined> {
    return this.transactions.run(async (tx) => {
      const lease = newId();
      const open = { id, finishedAt: IsNull() };
      const { affected } = await tx.manager.update(Reflection, open, { state: 'running', lease });
      if (!affected) return undefined;
      this.announce(tx);
      const { target } = await tx.manager.findOneByOrFail(Reflection, { id });
      return { id, lease, schedule: await tx.manager.findOneByOrFail(ReflectionSchedule, { id: target }) };
    });
  }

  /** Exchanges count as read only together with what was made of them. False when another worker has taken over. */
  record(claim: Claim, { batch, summary, facts, untrusted }: Distillate): Promise<boolean> {
    return this.holding(claim, async (tx, reflection) => {
      const { id, target } = reflection;
      if (!(await this.exchanges.markRead(tx, target, batch))) return;
      const author = { agentId: REFLECTION_ID, conversationId: null, runId: null, untrusted };
      const draft = { text: summary, kind: `reflection:${target}`, scope: 'private' } as const;
      await tx.manager.update(Reflection, id, {
        summaryIds: [...reflection.summaryIds, await this.memory.writeIn(tx, author, draft)],
        exchanges: reflection.exchanges + batch.length,
        facts: reflection.facts + (await this.facts.propose(tx, target, facts)),
      });
    });
  }

  async end(claim: Claim, problem: string | null): Promise<void> {
    await this.holding(claim, async (tx, { id, exchanges }) => {
      const success = exchanges > 0 ? 'done' : 'skipped';
      const state = problem === null ? success : 'failed';
      await tx.manager.update(Reflection, id, { state, problem, lease: null, finishedAt: this.clock.now() });
      if (state === 'done') await this.jobs.add(tx, REFLECTED, { id });
    });
  }

  /** For the next server to carry on. */
  async putDown(claim: Claim): Promise<void> {
    await this.holding(claim, async (tx, { id }) => {
      await tx.manager.update(Reflection, id, { state: 'queued', lease: null });
      await this.jobs.add(tx, REFLECT, { id });
    });
  }

  private holding(
    { id, lease }: Claim,
    work: (tx: Transaction, reflection: Reflection) => Promise<void>,
  ): Promise<boolean> {
    return this.transactions.run(async (tx) => {
      const options = { where: { id, lease }, lock: { mode: 'pessimistic_write' } } as const;
      const reflection = await tx.manager.findOne(Reflection, options);
      if (!reflection) return false;
      await work(tx, reflection);
      this.announce(tx);
      return true;
    });
  }

  private announce(tx: Transaction): void {
    tx.afterCommit(() => this.events.publish({ type: 'reflection.changed' }));
  }
}
