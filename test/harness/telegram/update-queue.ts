import { ApiError } from './rules.js';

type Update = { update_id: number } & Record<string, unknown>;

interface Poll {
  offset?: number;
  limit?: number;
  timeout?: number;
}

export const CONFLICT =
  'Conflict: terminated by other getUpdates request; make sure that only one bot instance is running';

/** getUpdates: an update stays until a higher offset confirms it, and a new poll ends the one that waits. */
export class UpdateQueue {
  nextId = 1;
  /** How many polls were ended by another. */
  conflicts = 0;
  /** Called before an offset makes the queue forget an update. */
  beforeConfirming?: (id: number) => Promise<void>;
  private unconfirmed: Update[] = [];
  private waiting?: PromiseWithResolvers<void>;

  get isPolled() {
    return this.waiting !== undefined;
  }

  get length() {
    return this.unconfirmed.length;
  }

  push(content: object): Update {
    const update = { update_id: this.nextId++, ...content };
    this.deliver(update);
    return update;
  }

  /** Hands out an update with the id that it has, as Telegram does when a confirmation is lost. */
  deliver(update: Update) {
    this.unconfirmed.push(update);
    this.waiting?.resolve();
  }

  /** Ends the waiting poll with an error. */
  interrupt(error: ApiError) {
    this.waiting?.reject(error);
  }

  async poll({ offset = 0, limit = 100, timeout = 0 }: Poll, gone: AbortSignal) {
    if (this.waiting) {
      this.conflicts++;
      this.interrupt(new ApiError(409, CONFLICT));
    }
    for (const update of this.unconfirmed.filter(({ update_id: id }) => id < offset)) {
      await this.beforeConfirming?.(update.update_id);
      this.unconfirmed = this.unconfirmed.filter((other) => other !== update);
    }
    if (this.unconfirmed.length === 0 && timeout > 0 && !gone.aborted) await this.wait(timeout, gone);
    return this.unconfirmed.slice(0, limit);
  }

  private async wait(seconds: number, gone: AbortSignal) {
    const waiting = (this.waiting = Promise.withResolvers());
    const timer = setTimeout(waiting.resolve, seconds * 1000);
    gone.addEventListener('abort', () => waiting.resolve());
    try {
      await waiting.promise;
    } finally {
      clearTimeout(timer);
      if (this.waiting === waiting) this.waiting = undefined;
    }
  }
}
