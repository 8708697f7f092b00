import { settlesWithin } from '#libs/kernel';
import type { Child } from './child.js';

const ABORT_GRACE_MS = 1_000;
const PING_INTERVAL_MS = 5_000;
const PING_LIMIT_MS = 10_000;

/** One tool call is several invocations, so a process that is being replaced waits this long for the next. */
const LINGER_MS = 500;

/** Decides when a process has to go: it is idle, or replaced, or stuck, or deaf to an abort. */
export class Lifetime {
  /** It holds something that a fresh start would lose, so it is kept while idle. */
  isPinned = false;
  private retirement: { fault: string | null } | undefined;
  private readonly verdicts = new Set<Promise<void>>();
  private calls = 0;
  private requests = 0;
  private watches = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly child: Child,
    private readonly idleMs: number,
  ) {
    const pings = setInterval(() => void this.checkWhileIdle(), PING_INTERVAL_MS).unref();
    void child.ended.then(() => {
      clearInterval(pings);
      clearTimeout(this.timer);
    });
  }

  get isRetired(): boolean {
    return this.retirement !== undefined;
  }

  /** Waits until it is known whether the calls that were aborted have stopped. */
  async isFitForCalls(): Promise<boolean> {
    await Promise.all(this.verdicts);
    return this.child.isAlive && !this.isRetired;
  }

  /** The process is stopped once its calls are over. `fault` is what it did wrong, if that is why. */
  retire(fault: string | null = null): void {
    this.retirement = { fault: fault ?? this.retirement?.fault ?? null };
    this.schedule();
  }

  async duringCall<T>(work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    const abandoned = Promise.withResolvers<never>();
    const answer = work();
    const onAbort = (): void => {
      const verdict = this.judge(answer).then(() => {
        this.verdicts.delete(verdict);
        abandoned.reject(signal?.reason);
      });
      this.verdicts.add(verdict);
    };
    signal?.addEventListener('abort', onAbort);
    this.calls++;
    this.schedule();
    try {
      return await Promise.race([answer, abandoned.promise]);
    } finally {
      signal?.removeEventListener('abort', onAbort);
      this.calls--;
      this.schedule();
    }
  }

  /** A watch keeps an idle process alive, but not one that has to go. Only its stopping counts as a call. */
  async duringWatch(answer: Promise<unknown>, signal: AbortSignal): Promise<void> {
    const stop = (): void => void this.duringCall(() => this.judge(answer));
    signal.addEventListener('abort', stop);
    this.watches++;
    this.schedule();
    try {
      await answer;
    } finally {
      signal.removeEventListener('abort', stop);
      this.watches--;
      this.schedule();
    }
  }

  async duringRequest<T>(work: () => Promise<T>): Promise<T> {
    // A retired process cannot put its end off by making requests.
    if (this.isRetired) return work();
    this.requests++;
    this.schedule();
    try {
      return await work();
    } finally {
      this.requests--;
      this.schedule();
    }
  }

  /** Code that ignores an abort may be in a loop, or about to act. Only the end of its process stops either. */
  private async judge(answer: Promise<unknown>): Promise<void> {
    if (!(await settlesWithin(ABORT_GRACE_MS, answer)))
      this.retire('It did not stop when its call was cut off');
  }

  /** During a call a plugin may compute for as long as the call's own time limit allows. */
  private async checkWhileIdle(): Promise<void> {
    if (this.calls > 0) return;
    const isResponsive = await settlesWithin(PING_LIMIT_MS, this.child.peer.request('ping', null));
    if (!isResponsive) this.retire('It was stuck in a loop between calls');
  }

  private schedule(): void {
    const { retirement, child } = this;
    clearTimeout(this.timer);
    if (this.calls > 0 || !child.isAlive) return;
    if (retirement) this.stopAfter(retirement.fault ? 0 : LINGER_MS, retirement.fault);
    else if (this.requests + this.watches === 0 && !this.isPinned) this.stopAfter(this.idleMs, null);
  }

  private stopAfter(milliseconds: number, fault: string | null): void {
    this.timer = setTimeout(() => void this.child.stop(fault), milliseconds);
  }
}
