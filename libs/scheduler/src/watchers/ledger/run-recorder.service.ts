import { Injectable } from '@nestjs/common';
import { type Transaction, Transactions } from '#libs/database';
import { clean, clip, Clock, LiveEvents, Logger, messageOf, Scrubber } from '#libs/kernel';
import { Outbox } from '#libs/notifications';
import { FindingsRecorder } from '../findings/findings-recorder.service.js';
import { parseResult } from '../findings/result.js';
import type { Watcher } from '../watcher.js';
import { Ledger } from './ledger.service.js';
import { restMsOf } from './periods.js';
import { WatcherEntity } from './watcher.entity.js';

const FAILURES_BEFORE_TELLING = 3;
const MAX_ERROR_LENGTH = 1_000;

export type RunOutcome = { ok: true } | { ok: false; error: string };

export interface RunTimes {
  lastRunAt: Date;
  lastDurationMs: number;
}

export function failureKeyOf(watcherId: string): string {
  return `watcher-failing:${watcherId}`;
}

/** Writes how a run ended, together with all that follows from it. */
@Injectable()
export class RunRecorder {
  constructor(
    private readonly ledger: Ledger,
    private readonly findings: FindingsRecorder,
    private readonly transactions: Transactions,
    private readonly outbox: Outbox,
    private readonly scrubber: Scrubber,
    private readonly clock: Clock,
    private readonly events: LiveEvents,
    private readonly logger: Logger,
  ) {}

  /** Throws, having changed nothing, when a sentinel's answer is not valid. */
  async succeeded(watcher: Watcher, answer: unknown, times: RunTimes): Promise<RunOutcome> {
    const result = watcher.kind === 'sentinel' ? parseResult(answer, this.scrubber) : undefined;
    await this.withRow(watcher, async (tx, row) => {
      if (result) await this.findings.record(tx, watcher, result);
      if (row.failures >= FAILURES_BEFORE_TELLING) await this.outbox.withdraw(tx, failureKeyOf(watcher.id));
      return { ...times, lastError: null, failures: 0 };
    });
    return { ok: true };
  }

  async failed(watcher: Watcher, cause: unknown, times?: RunTimes): Promise<RunOutcome> {
    const error = this.explain(cause);
    this.logger.warn('A watcher failed', { watcher: watcher.id, problem: error });
    await this.withRow(watcher, async (tx, row) => {
      const failures = row.failures + 1;
      if (failures === FAILURES_BEFORE_TELLING) await this.tellOwner(tx, watcher, error);
      return { ...times, lastError: error, failures };
    });
    return { ok: false, error };
  }

  explain(cause: unknown): string {
    return clip(this.scrubber.text(clean(messageOf(cause))), MAX_ERROR_LENGTH) || 'It gave no reason.';
  }

  private withRow(
    { id, every, timetable }: Watcher,
    change: (tx: Transaction, row: WatcherEntity) => Promise<Partial<WatcherEntity> & { failures: number }>,
  ): Promise<void> {
    return this.transactions.run(async (tx) => {
      const row = await this.ledger.lockForResult(tx, id);
      if (!row) return;
      const changed = await change(tx, row);
      const restMs = this.wasAskedDuring(row, changed.lastRunAt) ? 0 : restMsOf(every, changed.failures);
      const nextDueAt = timetable?.after(this.clock.now()) ?? this.clock.fromNow(restMs);
      await tx.manager.update(WatcherEntity, { id }, { ...changed, nextDueAt });
      tx.afterCommit(() => this.events.publish({ type: 'watchers.changed' }));
    });
  }

  /** The owner acted on a finding while it ran, so what it saw may be out of date. */
  private wasAskedDuring({ nextDueAt }: WatcherEntity, startedAt?: Date | null): boolean {
    return Boolean(startedAt && startedAt < nextDueAt && nextDueAt <= this.clock.now());
  }

  private async tellOwner(tx: Transaction, { id }: Watcher, error: string): Promise<void> {
    await this.outbox.send(tx, {
      kind: 'failure',
      urgency: 'now',
      title: `The watcher ${clip(id, 120)} keeps failing`,
      text: `Its last ${FAILURES_BEFORE_TELLING} runs failed, and Steward will keep trying. ${error}`,
      link: { route: '/watchers' },
      dedupeKey: failureKeyOf(id),
    });
  }
}
