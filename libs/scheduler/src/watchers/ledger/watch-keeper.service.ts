import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import pLimit from 'p-limit';
import { Clock, Logger, settlesWithin } from '#libs/kernel';
import type { Watcher } from '../watcher.js';
import { Watchers } from '../watchers.service.js';
import { Ledger } from './ledger.service.js';
import { restartMsOf } from './periods.js';
import { RunRecorder } from './run-recorder.service.js';

/** A watch that lasted this long starts its back-off afresh. */
const STEADY_MS = 60_000;
const STOP_GRACE_MS = 1_500;

interface Watch {
  stop: AbortController;
  ended: Promise<void>;
}

/** Keeps each source's watch going on one server, for as long as the source is loaded and not paused. */
@Injectable()
export class WatchKeeper implements OnModuleDestroy {
  private readonly watches = new Map<string, Watch>();
  private readonly broken = new WeakMap<Watcher, { breaks: number; until: Date }>();
  private readonly oneAtATime = pLimit(1);
  private isClosed = false;

  constructor(
    private readonly watchers: Watchers,
    private readonly ledger: Ledger,
    private readonly recorder: RunRecorder,
    private readonly clock: Clock,
    private readonly logger: Logger,
  ) {
    watchers.onRemoval(({ id }) => this.watches.get(id)?.stop.abort());
  }

  tick(): Promise<void> {
    return this.oneAtATime(async () => {
      await this.stopUnwanted();
      const waiting = this.watchers.list().filter((watcher) => this.isWaiting(watcher));
      if (waiting.length === 0) return;
      await this.ledger.enrol();
      const ids = waiting.map(({ id }) => id);
      const claimed = await this.ledger.claim('watchingOn', ids, { isPaused: false });
      for (const watcher of waiting.filter(({ id }) => claimed.includes(id))) this.start(watcher);
    });
  }

  async onModuleDestroy(): Promise<void> {
    this.isClosed = true;
    const watches = [...this.watches.values()];
    for (const { stop } of watches) stop.abort();
    await settlesWithin(STOP_GRACE_MS, Promise.all(watches.map(({ ended }) => ended)));
  }

  private isWaiting(watcher: Watcher): boolean {
    const until = this.broken.get(watcher)?.until;
    const isResting = until !== undefined && until > this.clock.now();
    return watcher.watch !== undefined && !this.watches.has(watcher.id) && !isResting;
  }

  private async stopUnwanted(): Promise<void> {
    if (this.watches.size === 0) return;
    const rows = await this.ledger.stillMine('watchingOn', [...this.watches.keys()]);
    const wanted = new Set(rows.filter(({ isPaused }) => !isPaused).map(({ id }) => id));
    for (const [id, { stop }] of this.watches) if (!wanted.has(id)) stop.abort();
  }

  private start(watcher: Watcher): void {
    const stop = new AbortController();
    if (this.isClosed || this.watchers.find(watcher.id) !== watcher) stop.abort();
    const ended = this.keep(watcher, stop.signal)
      .catch((error: unknown) =>
        this.logger.warn('A watch was not recorded', { watcher: watcher.id, err: error }),
      )
      .finally(() => this.watches.delete(watcher.id));
    this.watches.set(watcher.id, { stop, ended });
  }

  private async keep(watcher: Watcher, signal: AbortSignal): Promise<void> {
    const startedAt = this.clock.now();
    try {
      await this.ledger.note(watcher.id, { watchError: null });
      if (!signal.aborted) await watcher.watch?.(signal);
    } catch (error) {
      const watchError = this.recorder.explain(error);
      this.logger.warn('A watch broke', { watcher: watcher.id, problem: watchError });
      if (signal.aborted) return;
      this.backOff(watcher, startedAt);
      await this.ledger.note(watcher.id, { watchError });
    } finally {
      await this.ledger.release('watchingOn', watcher.id);
    }
  }

  private backOff(watcher: Watcher, startedAt: Date): void {
    const wasSteady = startedAt <= this.clock.fromNow(-STEADY_MS);
    const breaks = wasSteady ? 1 : (this.broken.get(watcher)?.breaks ?? 0) + 1;
    this.broken.set(watcher, { breaks, until: this.clock.fromNow(restartMsOf(breaks)) });
  }
}
