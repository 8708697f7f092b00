import type { DataSource } from 'typeorm';
import {
  PAGE,
  type RecordBackend,
  type RecordPage,
  type RecordQuery,
  type StoredRecord,
} from '#libs/collections';
import type { Clock } from '#libs/kernel';
import { findStatement, indexedTerms, RECORD_COLUMNS } from './find-statement.js';
import { type Scope, searchableOf, termOf } from './searchable.js';

/** Of several conditions, one that this many records meet is not worth counting further. */
const COMMON = 2_000;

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
      `with record as (
         insert into steward.records (plugin, collection, id, json, fields, created_at, updated_at)
         values ($1, $2, $3, $4, $5, $6, $6)
         on conflict (plugin, collection, id) do nothing returning *
       ), indexed as (
         insert into steward.record_terms select unnest($7::bigint[]), position from record
       )
       select ${RECORD_COLUMNS} from record`,
      [this.plugin, collection, id, json, fields, this.clock.now(), terms],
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
    const [record] = await this.database.query<StoredRecord[]>(
      `with record as (
         update steward.records set json = $5, fields = $6, updated_at = $7, revision = default
         where plugin = $1 and collection = $2 and id = $3 and revision = $4 returning *
       ), dropped as (
         delete from steward.record_terms
         where position = (select position from record) and term <> all($8::bigint[])
       ), added as (
         insert into steward.record_terms select unnest($8::bigint[]), position from record
         on conflict do nothing
       )
       select ${RECORD_COLUMNS} from record`,
      [this.plugin, collection, id, revision, json, fields, this.clock.now(), terms],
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
           select from unnest($1::bigint[]) wanted, lateral (
             select from steward.record_terms where term = wanted and position > $2 order by position offset 0
           ) entries limit $3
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
