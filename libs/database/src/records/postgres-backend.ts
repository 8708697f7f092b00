import type { DataSource } from 'typeorm';
import {
  PAGE,
  type RecordBackend,
  type RecordPage,
  type RecordQuery,
  type StoredRecord,
} from '#libs/collections';
import type { Clock } from '#libs/kernel';
import { findStatement, indexedTerms, positionsWith, RECORD_COLUMNS } from './find-statement.js';
import { type Scope, searchableOf, termOf } from './searchable.js';

/** Of several conditions, one that this many records meet is not worth counting further. */
const COMMON = 1_000;

/** One plugin's records. Each write is one statement, so it needs no transaction. */
export class PostgresBackend implements RecordBackend {
  constructor(
    private readonly plugin: string,
    private readonly database: Pick<DataSource, 'query'>,
    private readonly clock: Clock,
  ) {}

  async insert(collection: string, givenId: string | null, json: string): Promise<StoredRecord | null> {
    const id = givenId ?? (await import('@paralleldrive/cuid2')).createId();
    const { fields, terms } = searchableOf(this.scopeOf(collection), id, json);
    const [record] = await this.database.query<StoredRecord[]>(
      `insert into steward.records (plugin, collection, id, json, fields, terms, created_at, updated_at)
       values ($1, $2, $3, $4, $5, $6, $7, $7)
       on conflict (plugin, collection, id) do nothing returning ${RECORD_COLUMNS}`,
      [this.plugin, collection, id, json, fields, terms, this.clock.now()],
    );
    return record ?? null;
  }

  async find(collection: string, query: RecordQuery): Promise<RecordPage> {
    const scope = this.scopeOf(collection);
    const terms = (await this.rarest(indexedTerms(scope, query.conditions), query.after)) ?? [termOf(scope)];
    const records = await this.database.query<StoredRecord[]>(...findStatement(scope, terms, query));
    const bytes = records.reduce((sum, { json }) => sum + Buffer.byteLength(json), 0);
    return { records, isCut: records.length === Math.min(query.limit, PAGE.records) || bytes >= PAGE.bytes };
  }

  async replace(
    collection: string,
    id: string,
    revision: number,
    json: string,
  ): Promise<StoredRecord | null> {
    const { fields, terms } = searchableOf(this.scopeOf(collection), id, json);
    const [[record]] = await this.database.query<[StoredRecord[], number]>(
      `update steward.records set json = $5, fields = $6, terms = $7, updated_at = $8, revision = default
       where plugin = $1 and collection = $2 and id = $3 and revision = $4 returning ${RECORD_COLUMNS}`,
      [this.plugin, collection, id, revision, json, fields, terms, this.clock.now()],
    );
    return record ?? null;
  }

  async remove(collection: string, id: string): Promise<boolean> {
    const [, count] = await this.database.query<[unknown, number]>(
      'delete from steward.records where plugin = $1 and collection = $2 and id = $3',
      [this.plugin, collection, id],
    );
    return count > 0;
  }

  /** The choice of terms that leaves the fewest records to try. */
  private async rarest(choices: string[][], after: number): Promise<string[] | undefined> {
    if (choices.length < 2) return choices[0];
    let best = { terms: choices[0], count: COMMON };
    for (const terms of choices) {
      const [{ count }] = await this.database.query<[{ count: number }]>(
        `select count(*)::int from (
           select from unnest($1::bigint[]) wanted, lateral (${positionsWith('term = wanted', '$2')}) found limit $3
         ) counted`,
        [terms, after, best.count],
      );
      if (count < best.count) best = { terms, count };
    }
    return best.terms;
  }

  private scopeOf(collection: string): Scope {
    return { plugin: this.plugin, collection };
  }
}
