import { Injectable } from '@nestjs/common';
import type { Transaction } from '#libs/database';
import { Library } from '#libs/files';
import { Clock, LiveEvents, Logger } from '#libs/kernel';
import { Outbox } from '#libs/notifications';
import type { Run } from '#libs/runs';
import { type Ending, endingOf, NO_DECISION } from './ending.js';
import { Errand } from './errand.entity.js';

/** One failure may be a passing fault. */
const FAILURES_BEFORE_TELLING = 2;

/** How an errand ends. Its outcome, its report and the end of its run are one transaction. */
@Injectable()
export class ErrandLedger {
  constructor(
    private readonly outbox: Outbox,
    private readonly library: Library,
    private readonly events: LiveEvents,
    private readonly logger: Logger,
    private readonly clock: Clock,
  ) {}

  async afterRun(tx: Transaction, run: Run): Promise<void> {
    tx.afterCommit(() => this.events.publish({ type: 'missions.changed' }));
    if (!run.finishedAt) return;
    const errand = await tx.manager.findOneByOrFail(Errand, { runId: run.id });
    const fileIds = await this.library.savedBy(tx, run.id);
    await this.end(tx, errand, endingOf(errand.brief, errand.decision, { ...run, fileIds }));
  }

  async end(tx: Transaction, errand: Errand, { state, note, message }: Ending): Promise<Errand> {
    const notification = message && (await this.outbox.send(tx, message));
    const change = {
      state,
      note: note ?? null,
      notificationId: notification?.id ?? null,
      finishedAt: this.clock.now(),
    };
    await tx.manager.update(Errand, { id: errand.id }, change);
    const ended = { ...errand, ...change };
    if (state === 'failed') await this.countFailure(tx, ended);
    else await this.forgetFailures(tx, errand.series);
    if (note === NO_DECISION) {
      const facts = { series: errand.series, runId: errand.runId };
      tx.afterCommit(() => this.logger.warn('An unattended run neither reported nor chose silence', facts));
    }
    return ended;
  }

  private async countFailure(
    tx: Transaction,
    { series, brief, note, conversationId }: Errand,
  ): Promise<void> {
    const [{ failures }]: [{ failures: number }] = await tx.manager.query(
      `insert into steward.failing_series as known (series, failures) values ($1, 1)
       on conflict (series) do update set failures = known.failures + 1
       returning failures`,
      [series],
    );
    if (failures !== FAILURES_BEFORE_TELLING) return;
    await this.outbox.send(tx, {
      kind: 'failure',
      urgency: 'now',
      priority: 'high',
      title: `${brief.title} keeps failing`,
      text: `${note}\n\nYou will not be told again until it has worked once.`,
      link: { route: brief.route ?? (conversationId ? `/chat/${conversationId}` : '/agents') },
      dedupeKey: failureKeyOf(series),
    });
  }

  private async forgetFailures(tx: Transaction, series: string): Promise<void> {
    const [, count]: [unknown, number] = await tx.manager.query(
      'delete from steward.failing_series where series = $1',
      [series],
    );
    if (count > 0) await this.outbox.withdraw(tx, failureKeyOf(series));
  }
}

function failureKeyOf(series: string): string {
  return `series-failing:${series}`;
}
