import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import {
  Any,
  type FindOperator,
  type FindOptionsWhere,
  LessThanOrEqual,
  Raw,
  type Repository,
} from 'typeorm';
import { type Transaction, Transactions } from '#libs/database';
import { Workers } from '#libs/jobs';
import { Clock, LiveEvents } from '#libs/kernel';
import type { Watcher } from '../watcher.js';
import { Watchers } from '../watchers.service.js';
import { periodMsOf } from './periods.js';
import { WatcherEntity } from './watcher.entity.js';

/** Few at once, so that a boot with many plugins does not start all their processes together. */
const CLAIMS_PER_TICK = 8;
const LIVE_SERVERS = '(select id from steward.nodes)';

export type Hold = 'runningOn' | 'watchingOn';

/**
 * Which server runs which watcher. A hold is a mark on the row and not a job, since code that never ends would keep a
 * worker for ever. It lapses when its server dies.
 */
@Injectable()
export class Ledger {
  private readonly enrolled = new WeakSet<Watcher>();

  constructor(
    @InjectRepository(WatcherEntity) private readonly rows: Repository<WatcherEntity>,
    private readonly watchers: Watchers,
    private readonly transactions: Transactions,
    private readonly workers: Workers,
    private readonly clock: Clock,
    private readonly events: LiveEvents,
  ) {}

  /** Gives each new watcher a row that is due at once or at its first slot, and brings forward one whose period has shrunk. */
  async enrol(): Promise<void> {
    for (const watcher of this.watchers.list().filter((one) => !this.enrolled.has(one))) {
      const { id, owner, every, timetable } = watcher;
      const now = this.clock.now();
      const slot = timetable?.after(now);
      await this.rows.query(
        `insert into steward.watchers as w (id, owner, next_due_at) values ($1, $2, coalesce($4, $3::timestamptz))
         on conflict (id) do update set next_due_at =
           case when w.next_due_at <= $3 then w.next_due_at else coalesce($4, least(w.next_due_at, $5)) end`,
        [id, owner, now, slot, this.clock.fromNow(periodMsOf(every))],
      );
      this.enrolled.add(watcher);
    }
  }

  claimDue(ids: string[]): Promise<string[]> {
    return this.claim('runningOn', ids, { isPaused: false, nextDueAt: LessThanOrEqual(this.clock.now()) });
  }

  /** Returns the ids that this server now holds. Its own earlier hold is no obstacle. */
  async claim(hold: Hold, ids: string[], filter: FindOptionsWhere<WatcherEntity> = {}): Promise<string[]> {
    const server = this.workers.nodeId;
    const where = { ...filter, id: Any(ids), [hold]: freeFor(server) };
    if (!server || ids.length === 0 || !(await this.rows.existsBy(where))) return [];
    return this.transactions.run(async (tx) => {
      const free = await tx.manager.find(WatcherEntity, {
        where,
        order: { nextDueAt: 'ASC' },
        take: CLAIMS_PER_TICK,
        lock: { mode: 'pessimistic_write', onLocked: 'skip_locked' },
      });
      const claimed = free.map(({ id }) => id);
      await tx.manager.update(WatcherEntity, { id: Any(claimed) }, { [hold]: server });
      tx.afterCommit(() => this.announce());
      return claimed;
    });
  }

  /** The rows among these that no other live server has taken over. */
  stillMine(hold: Hold, ids: string[]): Promise<WatcherEntity[]> {
    return this.rows.findBy({ id: Any(ids), [hold]: freeFor(this.workers.nodeId) });
  }

  /** Null when the run was taken over, or the row is gone. Its result then counts for nothing. */
  lockForResult({ manager }: Transaction, id: string): Promise<WatcherEntity | null> {
    return manager.findOne(WatcherEntity, {
      where: { id, runningOn: freeFor(this.workers.nodeId) },
      lock: { mode: 'pessimistic_write' },
    });
  }

  async release(hold: Hold, id: string): Promise<void> {
    await this.rows.update({ id, [hold]: freeFor(this.workers.nodeId) }, { [hold]: null });
    this.announce();
  }

  /** The ids that some live server holds. */
  async held(hold: Hold): Promise<Set<string>> {
    const rows = await this.rows.findBy({ [hold]: Raw((column) => `${column} in ${LIVE_SERVERS}`) });
    return new Set(rows.map(({ id }) => id));
  }

  async note(
    id: string,
    change: Partial<Pick<WatcherEntity, 'isPaused' | 'nextDueAt' | 'watchError'>>,
  ): Promise<void> {
    await this.rows.update({ id }, change);
    this.announce();
  }

  private announce(): void {
    this.events.publish({ type: 'watchers.changed' });
  }
}

function freeFor(server = ''): FindOperator<string> {
  return Raw((column) => `(${column} is null or ${column} = :server or ${column} not in ${LIVE_SERVERS})`, {
    server,
  });
}
