import { Injectable } from '@nestjs/common';
import pLimit, { type LimitFunction } from 'p-limit';
import { DataSource } from 'typeorm';
import { checked, type RecordBackend } from '#libs/collections';
import { Clock, Refusal } from '#libs/kernel';
import { PostgresBackend } from './postgres-backend.js';

/** Of the host's connections, so that a busy plugin leaves most of them free. */
const CONNECTIONS_PER_PLUGIN = 2;

/** The collections of layout plugins. */
@Injectable()
export class RecordStore {
  private readonly queues = new Map<string, LimitFunction>();

  constructor(
    private readonly dataSource: DataSource,
    private readonly clock: Clock,
  ) {}

  /** It reaches only that plugin's records, and checks every argument. */
  viewFor(plugin: string, { isReadOnly = false } = {}): RecordBackend {
    const backend = checked(new PostgresBackend(plugin, this.dataSource, this.clock));
    const inTurn = this.queues.get(plugin) ?? pLimit(CONNECTIONS_PER_PLUGIN);
    this.queues.set(plugin, inTurn);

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
    const [{ count }] = await this.dataSource.query<[{ count: number }]>(
      'select count(*)::int from steward.records where plugin = $1',
      [plugin],
    );
    return count;
  }

  async purge(plugin: string): Promise<void> {
    await this.dataSource.query('delete from steward.records where plugin = $1', [plugin]);
  }
}
