import { Injectable } from '@nestjs/common';
import { type Transaction, Transactions } from '#libs/database';
import { Clock, isId, LiveEvents, newId, Refusal } from '#libs/kernel';
import { Outbox } from '#libs/notifications';
import { GoalCheck } from './goal-check.entity.js';
import { Goal } from './goal.entity.js';
import type { Reading } from './judge.js';

export function lapseKeyOf({ id }: Goal): string {
  return `goal-unmeasured:${id}`;
}

export function noSuchGoal(): Refusal {
  return new Refusal('not-found', 'There is no such goal.');
}

/** Every write of a goal goes through here, under its row's lock. */
@Injectable()
export class GoalLedger {
  constructor(
    private readonly outbox: Outbox,
    private readonly transactions: Transactions,
    private readonly events: LiveEvents,
    private readonly clock: Clock,
  ) {}

  withLocked<Result>(id: string, work: (tx: Transaction, goal: Goal) => Promise<Result>): Promise<Result> {
    return this.transactions.run(async (tx) => {
      const goal =
        isId(id) && (await tx.manager.findOne(Goal, { where: { id }, lock: { mode: 'pessimistic_write' } }));
      if (!goal) throw noSuchGoal();
      return work(tx, goal);
    });
  }

  async save(tx: Transaction, goal: Goal): Promise<Goal> {
    await tx.manager.upsert(Goal, goal, ['id']);
    if (goal.state !== 'open' || goal.misses === 0) await this.outbox.withdraw(tx, lapseKeyOf(goal));
    tx.afterCommit(() => this.events.publish({ type: 'goals.changed' }));
    return goal;
  }

  async remove(tx: Transaction, goal: Goal): Promise<void> {
    await tx.manager.delete(Goal, { id: goal.id });
    await this.outbox.withdraw(tx, lapseKeyOf(goal));
    tx.afterCommit(() => this.events.publish({ type: 'goals.changed' }));
  }

  async addCheck(tx: Transaction, goalId: string, reading: Reading): Promise<void> {
    const { value, asOf } = reading.kind === 'measured' ? reading : { value: null, asOf: null };
    const checkedAt = this.clock.now();
    await tx.manager.insert(GoalCheck, {
      id: newId(),
      goalId,
      checkedAt,
      value,
      asOf,
      note: reading.note ?? null,
    });
  }
}
