import { Injectable } from '@nestjs/common';
import pLimit, { type LimitFunction } from 'p-limit';
import { DataSource } from 'typeorm';
import { checked, type RecordBackend, type StoredRecord } from '#libs/collections';
import { Clock, type HostCall, type Page, type PageRequest, Refusal } from '#libs/kernel';
import { PostgresBackend } from './postgres-backend.js';

/** Of the host's connections, so that a busy plugin leaves most of them free. */
const CONNECTIONS_PER_PLUGIN = 2;
/** A purge that is cut short keeps what it has done, and holds no lock for long. */
const PURGED_AT_ONCE = 10_000;

/** The collections of layout plugins. */
@Injectable()
export class RecordStore {
  private readonly queues = new Map<string, LimitFunction>();

  constructor(
    private readonly dataSource: DataSource,
    private readonly clock: Clock,
  ) {}

  /** It reaches only that plugin's records, and checks every argument. */
  viewFor(plugin: string, { isReadOnly, signal }: HostCall = {}): RecordBackend {
    const backend = checked(new PostgresBackend(plugin, this.dataSource, this.clock));
    const queue = this.queues.getOrInsertComputed(plugin, () => pLimit(CONNECTIONS_PER_PLUGIN));

    const inTurn = <T>(work: () => Promise<T>): Promise<T> =>
      queue(() => {
        signal?.throwIfAborted();
        return work();
      });
    const write = async <T>(work: () => Promise<T>): Promise<T> => {
      if (isReadOnly) throw new Refusal('invalid', 'storage is read-only here');
      return inTurn(work);
    };
    return {
      find: (...args) => inTurn(() => backend.find(...args)),
      insert: (...args) => write(() => backend.insert(...args)),
      replace: (...args) => write(() => backend.replace(...args)),
      remove: (...args) => write(() => backend.remove(...args)),
    };
  }

  /** In all of its collections. */
  async count(plugin: string): Promise<number> {
    const [usage] = await this.dataSource.query<{ records: number }[]>(
      'select records from steward.record_usage where plugin = $1',
      [plugin],
    );
    return usage?.records ?? 0;
  }

  /** Those that hold a record, whether or not the plugin still declares them. */
  collections(plugin: string): Promise<{ name: string; records: number }[]> {
    return this.dataSource.query(
      `select collection as name, count(*)::int as records from steward.records
       where plugin = $1 group by collection order by collection`,
      [plugin],
    );
  }

  /** Oldest first, and through no schema. A page of large records is shorter than the limit. */
  async page(
    plugin: string,
    collection: string,
    { limit, cursor }: PageRequest,
  ): Promise<Page<StoredRecord>> {
    const query = { conditions: [], after: Number(cursor ?? 0), limit: limit + 1 };
    const { records, isCut } = await this.viewFor(plugin).find(collection, query);
    const items = records.slice(0, limit);
    return { items, next: isCut ? String(items.at(-1)?.position) : null };
  }

  async purge(plugin: string): Promise<void> {
    let purged: number;
    do {
      [, purged] = await this.dataSource.query<[unknown, number]>(
        `delete from steward.records
         where position = any(array(select position from steward.records where plugin = $1 limit $2))`,
        [plugin, PURGED_AT_ONCE],
      );
    } while (purged > 0);
    await this.dataSource.query('delete from steward.record_usage where plugin = $1 and records = 0', [
      plugin,
    ]);
  }
}
