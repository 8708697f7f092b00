import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import pLimit from 'p-limit';
import { Clock, Logger, messageOf, settlesWithin, withDeadline } from '#libs/kernel';
import type { Watcher } from '../watcher.js';
import { Watchers } from '../watchers.service.js';
import { Ledger } from './ledger.service.js';
import { type RunOutcome, RunRecorder, type RunTimes } from './run-recorder.service.js';

const DEFAULT_LIMIT_MS = 60_000;
/** Longer than a confined plugin is given before its process is ended. */
const STOP_GRACE_MS = 1_500;
const TURN_PATIENCE_MS = 30_000;
const TURN_POLL_MS = 100;

const STUCK = 'Its last run is out of time and has still not stopped. Restarting Steward ends it.';
const BUSY = 'Its last run is still going. Try again when that has ended.';
const CUT_OFF = 'Its plugin was switched off, or Steward was shut down.';

/** Runs watchers side by side, and none of them twice at once. */
@Injectable()
export class WatcherRunner implements OnModuleDestroy {
  /** Those whose code is running here. One is `stuck` once it has outlived its run. */
  private readonly busy = new Map<string, 'running' | 'stuck'>();
  private readonly runs = new Set<Promise<RunOutcome>>();
  private readonly oneClaimAtATime = pLimit(1);
  private readonly stopping = new AbortController();

  constructor(
    private readonly watchers: Watchers,
    private readonly ledger: Ledger,
    private readonly recorder: RunRecorder,
    private readonly clock: Clock,
    private readonly logger: Logger,
  ) {
    setMaxListeners(0, this.stopping.signal);
  }

  /** Starts those that are due, and does not wait for them. */
  tick(): Promise<void> {
    return this.oneClaimAtATime(async () => {
      if (this.stopping.signal.aborted) return;
      await this.ledger.enrol();
      const candidates = this.watchers.list().filter(({ id }) => this.busy.get(id) !== 'running');
      const stuck = new Set(this.busy.keys());
      const due = await this.ledger.claimDue(candidates.map(({ id }) => id));
      for (const watcher of candidates.filter(({ id }) => due.includes(id))) {
        if (stuck.has(watcher.id)) await this.recorder.failed(watcher, STUCK);
        else void this.start(watcher);
      }
    });
  }

  /** Paused or not. It waits for a run in progress, and then makes its own. */
  async runNow(id: string): Promise<RunOutcome> {
    const giveUpAt = performance.now() + TURN_PATIENCE_MS;
    while (performance.now() < giveUpAt && !this.stopping.signal.aborted) {
      const watcher = this.watchers.get(id);
      if (this.busy.get(watcher.id) === 'stuck') return { ok: false, error: STUCK };
      const started = await this.oneClaimAtATime(() => this.startIfFree(watcher));
      if (started) return started.outcome;
      await sleep(TURN_POLL_MS);
    }
    return { ok: false, error: BUSY };
  }

  /** Waits until the runs in progress are recorded. */
  async settled(): Promise<void> {
    await Promise.all(this.runs);
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping.abort(new DOMException('Steward was shut down.', 'AbortError'));
    await this.oneClaimAtATime(() => this.settled());
  }

  private async startIfFree(watcher: Watcher): Promise<{ outcome: Promise<RunOutcome> } | undefined> {
    if (this.busy.has(watcher.id)) return undefined;
    await this.ledger.enrol();
    const [claimed] = await this.ledger.claim('runningOn', [watcher.id]);
    return claimed ? { outcome: this.start(watcher) } : undefined;
  }

  /** Never rejects. A run that could not be recorded is still due. */
  private start(watcher: Watcher): Promise<RunOutcome> {
    this.busy.set(watcher.id, 'running');
    const run = this.perform(watcher)
      .catch((error: unknown): RunOutcome => {
        this.logger.warn("A watcher's run was not recorded", {
          watcher: watcher.id,
          problem: messageOf(error),
        });
        return { ok: false, error: this.recorder.explain(error) };
      })
      .finally(() => this.runs.delete(run));
    this.runs.add(run);
    return run;
  }

  private async perform(watcher: Watcher): Promise<RunOutcome> {
    const lastRunAt = this.clock.now();
    const began = performance.now();
    const times = (): RunTimes => ({ lastRunAt, lastDurationMs: Math.round(performance.now() - began) });
    let code: Promise<unknown> = Promise.resolve();
    try {
      const limit = watcher.timeoutMs ?? DEFAULT_LIMIT_MS;
      const answer = await withDeadline(
        limit,
        (signal) => (code = watcher.run(signal)),
        this.stopping.signal,
      );
      if (!this.isWanted(watcher)) return { ok: false, error: CUT_OFF };
      return await this.recorder.succeeded(watcher, answer, times());
    } catch (error) {
      if (!this.isWanted(watcher)) return { ok: false, error: CUT_OFF };
      return await this.recorder.failed(watcher, error, times());
    } finally {
      await this.releaseAfter(watcher.id, code);
    }
  }

  private isWanted({ id }: Watcher): boolean {
    return !this.stopping.signal.aborted && this.watchers.find(id) !== undefined;
  }

  /** Code that ignores its deadline keeps the hold for as long as it runs. */
  private async releaseAfter(id: string, code: Promise<unknown>): Promise<void> {
    const release = (): Promise<void> =>
      this.ledger
        .release('runningOn', id)
        .catch((error: unknown) => this.logger.warn('A hold was not released', { watcher: id, err: error }))
        .finally(() => this.busy.delete(id));
    if (await settlesWithin(STOP_GRACE_MS, code)) return release();
    this.busy.set(id, 'stuck');
    void Promise.allSettled([code]).then(() => this.oneClaimAtATime(release));
  }
}
