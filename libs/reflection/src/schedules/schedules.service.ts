import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { LessThanOrEqual, MoreThan, Not, Repository } from 'typeorm';
import { DueRows, type Transaction, Transactions } from '#libs/database';
import { Clock, LiveEvents } from '#libs/kernel';
import { AccountsService } from '#libs/models';
import { ProfileService } from '#libs/owner';
import type { ReflectionTarget } from '#libs/plugin-guest';
import { Timetable } from '#libs/scheduler';
import { TARGETS } from '../distilling/targets.js';
import { ReflectionHistory, type ReflectionReport } from '../runs/reflection-history.service.js';
import { ReflectionLedger } from '../runs/reflection-ledger.service.js';
import { UnreadExchanges } from '../runs/unread-exchanges.service.js';
import { ReflectionSchedule } from './schedule.entity.js';

/** A field that is absent stays as it is. */
export type ScheduleChanges = Partial<Pick<ReflectionSchedule, 'cron' | 'account' | 'model'>> & {
  isOn?: boolean;
};

export interface TargetReport extends Pick<ReflectionSchedule, 'cron' | 'account' | 'model' | 'nextAt'> {
  target: ReflectionTarget;
  description: string;
  isOn: boolean;
  inWords: string;
  /** Exchanges that its next reflection would read. */
  unread: number;
}

/** When each target reflects. */
@Injectable()
export class ReflectionSchedules {
  constructor(
    @InjectRepository(ReflectionSchedule) private readonly rows: Repository<ReflectionSchedule>,
    private readonly ledger: ReflectionLedger,
    private readonly history: ReflectionHistory,
    private readonly exchanges: UnreadExchanges,
    private readonly accounts: AccountsService,
    private readonly profiles: ProfileService,
    private readonly due: DueRows,
    private readonly transactions: Transactions,
    private readonly events: LiveEvents,
    private readonly clock: Clock,
  ) {}

  async list(): Promise<TargetReport[]> {
    const order = Object.keys(TARGETS);
    const rows = (await this.rows.find()).toSorted((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
    return Promise.all(rows.map((row) => this.reportOf(row)));
  }

  async change(target: ReflectionTarget, { isOn, ...changes }: ScheduleChanges): Promise<TargetReport> {
    if (changes.account) await this.accounts.get(changes.account);
    await this.locked(target, async (tx, row) => {
      const { cron = row.cron, account = row.account } = changes;
      // One account's model means nothing to another.
      const { model = account === row.account ? row.model : null } = changes;
      const next = this.nextFor(cron);
      const nextAt = (isOn ?? row.nextAt !== null) ? next.nextAt : null;
      await tx.manager.update(ReflectionSchedule, target, { ...next, nextAt, account, model });
    });
    this.events.publish({ type: 'reflection.changed' });
    return this.reportOf(await this.rows.findOneByOrFail({ id: target }));
  }

  /** Whether or not it is on. Where one is under way already, that one is the answer. */
  async runNow(target: ReflectionTarget): Promise<ReflectionReport> {
    return this.history.reportOf(await this.locked(target, (tx, row) => this.ledger.start(tx, row, 'owner')));
  }

  /** However many times an outage missed, one reflection makes up for them. */
  async tick(): Promise<void> {
    const now = this.clock.now();
    const moveOn = ({ manager }: Transaction, { id, cron }: ReflectionSchedule): Promise<unknown> =>
      manager.update(ReflectionSchedule, id, this.nextFor(cron));
    const inOldZone = { nextAt: MoreThan(now), nextAtZone: Not(this.profiles.current().timezone) };
    if (await this.due.claimEach(ReflectionSchedule, { where: inOldZone }, moveOn)) {
      this.events.publish({ type: 'reflection.changed' });
    }
    await this.due.claimEach(
      ReflectionSchedule,
      { where: { nextAt: LessThanOrEqual(now) } },
      async (tx, row) => {
        await this.ledger.start(tx, row, 'schedule');
        await moveOn(tx, row);
      },
    );
  }

  private locked<T>(
    id: ReflectionTarget,
    work: (tx: Transaction, row: ReflectionSchedule) => Promise<T>,
  ): Promise<T> {
    const options = { where: { id }, lock: { mode: 'for_no_key_update' } } as const;
    return this.transactions.run(async (tx) =>
      work(tx, await tx.manager.findOneOrFail(ReflectionSchedule, options)),
    );
  }

  private nextFor(cron: string): Pick<ReflectionSchedule, 'cron' | 'nextAt' | 'nextAtZone'> {
    const timetable = new Timetable(cron, this.profiles.current().timezone);
    return {
      cron: timetable.expression,
      nextAt: timetable.after(this.clock.now()),
      nextAtZone: timetable.zone,
    };
  }

  private async reportOf(row: ReflectionSchedule): Promise<TargetReport> {
    const { id: target, cron, account, model, nextAt } = row;
    const { timezone, formats } = this.profiles.current();
    return {
      target,
      description: TARGETS[target].description,
      isOn: nextAt !== null,
      cron,
      inWords: await new Timetable(cron, timezone).inWords(formats.time === '12h'),
      nextAt,
      account,
      model,
      unread: await this.exchanges.count(this.rows.manager, row),
    };
  }
}
