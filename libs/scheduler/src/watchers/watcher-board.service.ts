import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Any, IsNull, type Repository } from 'typeorm';
import { type Transaction, Transactions } from '#libs/database';
import { Clock } from '#libs/kernel';
import { Outbox } from '#libs/notifications';
import type { Timetable } from '../missions/index.js';
import { Findings } from './alerts/findings.service.js';
import { FindingEntity } from './findings/finding.entity.js';
import { Hush } from './findings/hush.service.js';
import { Ledger } from './ledger/ledger.service.js';
import { periodInWords, periodMsOf } from './ledger/periods.js';
import { failureKeyOf } from './ledger/run-recorder.service.js';
import { WatchKeeper } from './ledger/watch-keeper.service.js';
import { WatcherEntity } from './ledger/watcher.entity.js';
import { freeDedupKeys } from './schedule.area.js';
import type { Watcher } from './watcher.js';
import { Watchers } from './watchers.service.js';

export interface WatcherReport
  extends
    Pick<Watcher, 'id' | 'owner' | 'kind' | 'description' | 'every'>,
    Pick<
      WatcherEntity,
      'isPaused' | 'lastRunAt' | 'lastDurationMs' | 'lastError' | 'failures' | 'watchError'
    > {
  period: string;
  isRunning: boolean;
  /** Null for one that has no watch. */
  isWatching: boolean | null;
  /** Null while it is paused. */
  nextDueAt: Date | null;
  openFindings: number;
}

/** The owner's view of the watchers, and their say over them. */
@Injectable()
export class WatcherBoard {
  constructor(
    @InjectRepository(WatcherEntity) private readonly rows: Repository<WatcherEntity>,
    private readonly watchers: Watchers,
    private readonly ledger: Ledger,
    private readonly keeper: WatchKeeper,
    private readonly findings: Findings,
    private readonly hush: Hush,
    private readonly outbox: Outbox,
    private readonly transactions: Transactions,
    private readonly clock: Clock,
  ) {}

  list(): Promise<WatcherReport[]> {
    return this.reportsOf(this.watchers.list().toSorted((a, b) => a.id.localeCompare(b.id, 'en')));
  }

  async setPaused(id: string, isPaused: boolean): Promise<WatcherReport> {
    const watcher = this.watchers.get(id);
    await this.ledger.enrol();
    await this.ledger.note(watcher.id, { isPaused });
    await this.keeper.tick();
    const [report] = await this.reportsOf([watcher]);
    return report!;
  }

  async countOpenFindings(owner: string): Promise<number> {
    const ids = await this.idsOf(owner);
    return this.rows.manager.countBy(FindingEntity, { watcherId: Any(ids), resolvedAt: IsNull() });
  }

  /** For an uninstall. Its findings are resolved. A purge also deletes them, with its ledger and the owner's mutes. */
  async retire(owner: string, { purge }: { purge: boolean }): Promise<void> {
    const ids = await this.idsOf(owner);
    await this.transactions.run(async (tx) => {
      await tx.manager.update(WatcherEntity, { owner }, { nextDueAt: this.clock.now(), failures: 0 });
      await this.standDown(tx, ids);
      if (!purge) return;
      await tx.manager.delete(WatcherEntity, { owner });
      await freeDedupKeys(tx, owner);
    });
  }

  /** For an update. Nothing else would ever resolve the findings of a watcher that is gone. */
  async retireAllBut(owner: string, kept: string[]): Promise<void> {
    const gone = (await this.idsOf(owner)).filter((id) => !kept.includes(id));
    if (gone.length > 0) await this.transactions.run((tx) => this.standDown(tx, gone));
  }

  private async standDown(tx: Transaction, ids: string[]): Promise<void> {
    await this.hush.quiet(tx, { watcherId: Any(ids) }, { resolvedAt: this.clock.now() });
    for (const id of ids) await this.outbox.withdraw(tx, failureKeyOf(id));
  }

  private async idsOf(owner: string): Promise<string[]> {
    return (await this.rows.findBy({ owner })).map(({ id }) => id);
  }

  private async reportsOf(watchers: Watcher[]): Promise<WatcherReport[]> {
    const [rows, running, watching, open] = await Promise.all([
      this.rows.findBy({ id: Any(watchers.map(({ id }) => id)) }),
      this.ledger.held('runningOn'),
      this.ledger.held('watchingOn'),
      this.findings.openCounts(),
    ]);
    const now = this.clock.now();
    const byId = new Map(rows.map((row) => [row.id, row]));
    const reports = watchers.map(async ({ id, owner, kind, description, every, timetable, watch }) => {
      const row: Partial<WatcherEntity> = byId.get(id) ?? {};
      const { isPaused = false, nextDueAt = timetable?.after(now) ?? now, failures = 0 } = row;
      const { lastRunAt = null, lastDurationMs = null, lastError = null, watchError = null } = row;
      return {
        id,
        owner,
        kind,
        description,
        every: periodMsOf(every) / 1_000,
        period: timetable ? await slotsInWords(timetable) : periodInWords(every),
        isPaused,
        isRunning: running.has(id),
        nextDueAt: isPaused ? null : nextDueAt,
        lastRunAt,
        lastDurationMs,
        lastError,
        failures,
        isWatching: watch ? watching.has(id) : null,
        watchError: watch ? watchError : null,
        openFindings: open.get(id) ?? 0,
      };
    });
    return Promise.all(reports);
  }
}

async function slotsInWords(timetable: Timetable): Promise<string> {
  const words = await timetable.inWords(false);
  return `${words.charAt(0).toLowerCase()}${words.slice(1)} (${timetable.zone})`;
}
