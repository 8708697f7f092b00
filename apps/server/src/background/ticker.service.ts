import { Injectable } from '@nestjs/common';
import { Logger, messageOf } from '#libs/kernel';

/** Runs the server's periodic work, from the end of the boot to the start of the shutdown. */
@Injectable()
export class Ticker {
  private readonly ticking = new Map<string, Promise<unknown>>();
  private isStarted = false;

  constructor(private readonly logger: Logger) {}

  start(): void {
    this.isStarted = true;
  }

  async stop(): Promise<void> {
    this.isStarted = false;
    await Promise.all(this.ticking.values());
  }

  /** A tick never overlaps itself, and one that fails is made up for by the next. */
  run(name: string, work: () => Promise<unknown>): void {
    if (!this.isStarted || this.ticking.has(name)) return;
    const running = work()
      .catch((error: unknown) => this.logger.warn('A tick failed', { tick: name, reason: messageOf(error) }))
      .finally(() => this.ticking.delete(name));
    this.ticking.set(name, running);
  }
}
