import type { ZodObject } from 'zod';
import { describeIssues } from '#libs/plugin-sdk';
import type { RecordBackend, StoredRecord } from './backend.js';
import type { Collection, CollectionReader, RecordStamps } from './collection.js';
import { conditionsOf } from './conditions.js';
import { decodeFields, encodeFields, type Fields, withoutUndefined } from './encoding.js';
import { RESULT } from './limits.js';

/** The names that a collection's schema cannot declare. */
export const STAMPS: readonly string[] = ['id', 'createdAt', 'updatedAt'];

type AnyRecord = Fields & RecordStamps;

interface Query {
  where?: object;
  limit?: number;
}

/** The six methods, which work when taken off the object too. `plugin` is for the command that an error names. */
export function collectionOf<Schema extends ZodObject>(
  name: string,
  schema: Schema,
  backend: RecordBackend,
  plugin = '<plugin>',
): Collection<Schema> {
  const records = new Records(name, schema, backend, plugin);
  const explained =
    <Args extends unknown[], Result>(method: string, work: (...args: Args) => Promise<Result>) =>
    (...args: Args): Promise<Result> =>
      work(...args).catch((cause: unknown) => {
        throw new Error(`storage.${name}.${method} failed: ${Object(cause).message}`, { cause });
      });
  const collection: Collection = {
    create: explained('create', (data) => records.create(data)),
    findById: explained('findById', (id) => records.findById(id)),
    findFirst: explained('findFirst', (query) => records.findFirst(query?.where)),
    findMany: explained('findMany', (query) => records.findMany(query ?? {})),
    updateById: explained('updateById', (id, patch) => records.update(id, patch)),
    deleteById: explained('deleteById', (id) => backend.remove(name, id)),
  };
  return collection as unknown as Collection<Schema>;
}

/** The three reads alone, as an `approval` gets them. */
export function readerOf<Schema extends ZodObject>(collection: Collection<Schema>): CollectionReader<Schema> {
  return {
    findById: (id) => collection.findById(id),
    findFirst: (query) => collection.findFirst(query),
    findMany: (query) => collection.findMany(query),
  };
}

class Records {
  private lastUpdate: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly name: string,
    private readonly schema: ZodObject,
    private readonly backend: RecordBackend,
    private readonly plugin: string,
  ) {}

  async create(data: Fields & { id?: string }): Promise<AnyRecord> {
    const { fields, json } = await this.prepare(data);
    const stored = await this.backend.insert(this.name, data.id ?? null, json);
    if (!stored) throw new Error(`there is already a record ${JSON.stringify(data.id)}`);
    return stamped(fields, stored);
  }

  async findById(id: string): Promise<AnyRecord | null> {
    const stored = await this.storedById(id);
    return stored ? this.read(stored) : null;
  }

  async findFirst(where: object | undefined): Promise<AnyRecord | null> {
    const [record] = await this.findMany({ where, limit: 1 });
    return record ?? null;
  }

  async findMany(query: Query): Promise<AnyRecord[]> {
    const records: AnyRecord[] = [];
    for (const stored of await this.stored(query)) records.push(await this.read(stored));
    return records;
  }

  /** Updates take turns, or many at once on one record would each make the others start again. */
  update(id: string, patch: Fields): Promise<AnyRecord | null> {
    const update = this.lastUpdate.then(() => this.patch(id, patch));
    this.lastUpdate = update.catch(() => undefined);
    return update;
  }

  /** Starts from the fields as stored, so it can mend a record that no longer fits. */
  private async patch(id: string, patch: Fields): Promise<AnyRecord | null> {
    for (let current = await this.storedById(id); current; current = await this.storedById(id)) {
      const before = decodeFields(current.json);
      // The schema would strip these, but an earlier or a later version of the plugin may want them.
      const undeclared = Object.entries(before).filter(
        ([field]) => !Object.hasOwn(this.schema.shape, field) && !Object.hasOwn(patch, field),
      );
      const { fields, json } = await this.prepare(
        { ...before, ...patch },
        id,
        Object.fromEntries(undeclared),
      );
      const stored = await this.backend.replace(this.name, id, current.revision, json);
      if (stored) return stamped(fields, stored);
    }
    return null;
  }

  private async storedById(id: string): Promise<StoredRecord | undefined> {
    if (typeof id !== 'string') throw new TypeError('an id must be a string');
    const [stored] = await this.stored({ where: { id }, limit: 1 });
    return stored;
  }

  private async stored({ where, limit }: Query): Promise<StoredRecord[]> {
    if (limit !== undefined && !(Number.isInteger(limit) && limit >= 0)) {
      throw new TypeError('limit must be a whole number, 0 or more');
    }
    const conditions = conditionsOf(where ?? {}, ['id', ...Object.keys(this.schema.shape)]);
    const wanted = Math.min(limit ?? Infinity, RESULT.records + 1);
    const found: StoredRecord[] = [];
    let bytes = 0;
    while (found.length < wanted) {
      const after = found.at(-1)?.position ?? 0;
      const page = await this.backend.find(this.name, { conditions, after, limit: wanted - found.length });
      for (const record of page.records) {
        found.push(record);
        bytes += Buffer.byteLength(record.json);
      }
      if (found.length > RESULT.records || bytes > RESULT.bytes) {
        throw new RangeError(
          `more than ${RESULT.records} records or ${RESULT.bytes / 2 ** 20} MiB match. Narrow the where, or give a limit`,
        );
      }
      if (!page.isCut) break;
    }
    return found;
  }

  private async read(stored: StoredRecord): Promise<AnyRecord> {
    const parsed = await this.schema.safeParseAsync(decodeFields(stored.json));
    if (parsed.success) return stamped(parsed.data, stored);
    throw new Error(
      `the record ${JSON.stringify(stored.id)} no longer fits the schema (${describeIssues(parsed.error)}). ` +
        'It is kept: change the schema to take it, or mend it with updateById. The owner can delete it with: ' +
        `steward plugins records ${this.plugin} ${this.name} --delete <id>`,
    );
  }

  /** Reads back what it would write, so that no write can leave a record that cannot be read. */
  private async prepare(
    data: Fields,
    id?: string,
    kept: Fields = {},
  ): Promise<{ fields: Fields; json: string }> {
    const record = id === undefined ? 'the record' : `the record ${JSON.stringify(id)}`;
    const given = Object.entries(withoutUndefined(data)).filter(([field]) => !STAMPS.includes(field));
    const parsed = await this.schema.safeParseAsync(Object.fromEntries(given));
    if (!parsed.success)
      throw new Error(`${record} does not fit the schema (${describeIssues(parsed.error)})`);

    const json = encodeFields({ ...kept, ...parsed.data });
    const reread = await this.schema.safeParseAsync(decodeFields(json));
    if (reread.success) return { fields: withoutUndefined(parsed.data), json };
    throw new Error(
      `${record} could not be read back, since the schema refuses its own output (${describeIssues(reread.error)})`,
    );
  }
}

function stamped(fields: Fields, { id, createdAt, updatedAt }: StoredRecord): AnyRecord {
  return { ...fields, id, createdAt: new Date(createdAt), updatedAt: new Date(updatedAt) };
}
