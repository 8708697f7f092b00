import { Refusal } from '#libs/kernel';

export interface PoolLimits {
  perKey: number;
  total: number;
  idleMs: number;
  waitMs: number;
}

interface Poolable {
  readonly ended: AbortSignal;
  close(): Promise<void>;
}

/** The right to one connection. It is empty until its holder opens one. */
export interface Slot<Connection> {
  readonly key: string;
  connection?: Connection;
}

interface Waiter<Connection> {
  key: string;
  resolve(slot: Slot<Connection>): void;
}

/** Connections by key, under one cap. A pool for each key could not close one key's idle ones to serve another. */
export class Pool<Connection extends Poolable> {
  private readonly busy = new Set<Slot<Connection>>();
  /** The longest idle comes first. */
  private readonly idle = new Map<Slot<Connection>, NodeJS.Timeout>();
  private readonly waiters = new Set<Waiter<Connection>>();

  constructor(private readonly limits: PoolLimits) {}

  async take(key: string, signal?: AbortSignal): Promise<Slot<Connection>> {
    signal?.throwIfAborted();
    const free = this.claim(key);
    if (free) return free;

    const { promise, resolve, reject } = Promise.withResolvers<Slot<Connection>>();
    const waiter = { key, resolve };
    const giveUp = (reason: unknown): void => {
      this.waiters.delete(waiter);
      reject(reason);
    };
    const onAbort = (): void => giveUp(signal?.reason);
    using _patience = setTimeout(() => giveUp(this.noneFree(key)), this.limits.waitMs);
    signal?.addEventListener('abort', onAbort);
    this.waiters.add(waiter);
    return await promise.finally(() => signal?.removeEventListener('abort', onAbort));
  }

  giveBack(slot: Slot<Connection>): void {
    this.busy.delete(slot);
    if (slot.connection?.ended.aborted === false) {
      this.idle.set(slot, setTimeout(() => void this.retire(slot), this.limits.idleMs).unref());
    }
    for (const waiter of this.waiters) {
      const free = this.claim(waiter.key);
      if (!free) continue;
      this.waiters.delete(waiter);
      waiter.resolve(free);
      return;
    }
  }

  /** The connections in use, of one key or of all. */
  inUse(key?: string): Connection[] {
    return withKey(this.busy, key).flatMap(({ connection }) => connection ?? []);
  }

  async closeIdle(key?: string): Promise<void> {
    await Promise.all(withKey(this.idle.keys(), key).map((slot) => this.retire(slot)));
  }

  private claim(key: string): Slot<Connection> | undefined {
    const { perKey, total } = this.limits;
    if (this.busy.size >= total || withKey(this.busy, key).length >= perKey) return undefined;
    const slot = withKey(this.idle.keys(), key).at(-1) ?? { key };
    this.wake(slot);
    this.busy.add(slot);
    const [longestIdle] = this.idle.keys();
    if (longestIdle && this.busy.size + this.idle.size > total) void this.retire(longestIdle);
    return slot;
  }

  private wake(slot: Slot<Connection>): void {
    clearTimeout(this.idle.get(slot));
    this.idle.delete(slot);
  }

  private async retire(slot: Slot<Connection>): Promise<void> {
    this.wake(slot);
    await slot.connection?.close();
  }

  private noneFree(key: string): Refusal {
    const { perKey, total, waitMs } = this.limits;
    return new Refusal(
      'too-many',
      `No database connection came free for ${key} in ${waitMs / 1000} s. ` +
        `A plugin may use ${perKey} at once, and all plugins together ${total}.`,
    );
  }
}

function withKey<T extends { key: string }>(slots: Iterable<T>, key: string | undefined): T[] {
  return [...slots].filter((slot) => key === undefined || slot.key === key);
}
