import { beforeAll, describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { z } from 'zod';
import { type Collection, collectionOf, PAGE, QUOTA } from '#libs/collections';
import { RecordStore } from '#libs/database';
import { defineConfig } from '#libs/layout-sdk';
import { createTestContext } from 'steward-host/layout/testing';
import { startTestServer, type TestServer } from '../../harness/index.js';

let server: TestServer;
let store: RecordStore;
let plugins = 0;

beforeAll(async () => {
  server = await startTestServer({ plugins: [] });
  store = server.app.get(RecordStore);
});

const freshBackend = () => store.viewFor(`plugin_${++plugins}`);
const inPostgres = <Schema extends z.ZodObject>(schema: Schema) =>
  collectionOf('things', schema, freshBackend());
const inMemory = <Schema extends z.ZodObject>(schema: Schema) =>
  createTestContext(defineConfig({ storage: { things: schema } })).storage.things;
const idsOf = (records: { id: string }[]) => records.map(({ id }) => id);

const BOOK = z.object({
  title: z.string(),
  shelf: z.union([z.string(), z.number()]).nullish(),
  isRead: z.boolean().default(false),
});

describe.each([
  ['Postgres', inPostgres],
  ['memory', inMemory],
])('a collection in %s', (_name, open) => {
  async function library() {
    const books = open(BOOK);
    await books.create({ id: 'z', title: 'Émile 100%', shelf: 1 });
    await books.create({ id: 'y', title: 'émile_II', shelf: '1', isRead: true });
    await books.create({ id: 'x', title: 'Odd\0\uD83D', shelf: null });
    await books.create({ id: 'w', title: 'Odd\uFFFD\uFFFD' });
    return books;
  }

  it('finds by the rules of where, in the order of insertion', async () => {
    const books = await library();
    const cases: [Parameters<typeof books.findMany>[0], string][] = [
      [undefined, 'zyxw'],
      [{ where: { shelf: 1 } }, 'z'],
      [{ where: { shelf: '1' } }, 'y'],
      [{ where: { shelf: undefined } }, 'zyxw'],
      [{ where: { shelf: null } }, 'xw'],
      [{ where: { shelf: Number.NaN } }, ''],
      [{ where: { shelf: { in: [null, 1] } } }, 'zxw'],
      [{ where: { shelf: { in: [] } } }, ''],
      [{ where: { shelf: { contains: '1' } } }, 'y'],
      [{ where: { title: { contains: 'MILE' } } }, 'zy'],
      [{ where: { title: { contains: 'É' } } }, 'z'],
      [{ where: { title: { contains: '%' } } }, 'z'],
      [{ where: { title: { contains: 'e_' } } }, 'y'],
      [{ where: { title: { contains: '\0' } } }, 'x'],
      [{ where: { title: 'Odd\0\uD83D' } }, 'x'],
      [{ where: { id: { in: ['w', 'y', 'z'] }, isRead: false } }, 'zw'],
      [{ where: { isRead: false }, limit: 2 }, 'zx'],
      [{ limit: 0 }, ''],
    ];
    for (const [query, ids] of cases) {
      expect([query, idsOf(await books.findMany(query)).join('')]).toEqual([query, ids]);
    }
    expect(await books.findFirst({ where: { shelf: null } })).toMatchObject({
      id: 'x',
      title: 'Odd\0\uD83D',
    });
  });

  it('updates in place, and is then found by its new values alone', async () => {
    const books = await library();
    const before = await books.findById('z');
    const after = await books.updateById('z', { isRead: true, shelf: undefined });
    expect(after).toEqual({ ...before, isRead: true, shelf: undefined, updatedAt: expect.any(Date) });
    expect(idsOf(await books.findMany({ where: { isRead: true } }))).toEqual(['z', 'y']);
    expect(await books.findFirst({ where: { shelf: 1 } })).toBeNull();
    expect(await books.updateById('nobody', { isRead: true })).toBeNull();
    expect([await books.deleteById('z'), await books.deleteById('z')]).toEqual([true, false]);
  });

  it('keeps what JSON would lose', async () => {
    const things = open(z.object({ at: z.date(), rest: z.unknown() }));
    const at = new Date('2026-03-04T05:06:07.089Z');
    const rest = [2n ** 70n, new Set([at]), new Map([[1, undefined]]), { $: 'date', value: 1 }, -Infinity];
    const { id } = await things.create({ at, rest });
    expect(await things.findById(id)).toMatchObject({ at, rest });
  });

  it('says why it refuses a write or a query', async () => {
    const books = await library();
    const loose = books as unknown as Collection<z.ZodObject<Record<string, z.ZodAny>>>;
    const refusals: [Promise<unknown>, RegExp][] = [
      [
        books.create({ id: 'z', title: 'Twin' }),
        /storage.things.create failed: there is already a record "z"/,
      ],
      [books.create({ id: 'a\0', title: '' }), /an id cannot hold a NUL/],
      [books.create({ title: 'x'.repeat(300_000) }), /at most 256 KiB/],
      [loose.updateById('z', { title: 7 }), /the record "z" does not fit the schema \(title: /],
      [loose.findMany({ where: { titel: 'x' } }), /no field titel/],
      [loose.findMany({ where: { title: { startsWith: 'x' } } }), /the condition on title must be/],
      [books.findMany({ where: { shelf: { in: Array(1001).fill(1) } } }), /at most 1000 values/],
      [books.findMany({ where: { title: { contains: 'x'.repeat(1001) } } }), /at most 1000 characters/],
      [books.findMany({ limit: -1 }), /limit must be/],
      [
        open(z.object({ url: z.any() })).create({ url: new URL('https://example.com') }),
        /url is a function or/,
      ],
      [open(z.object({ n: z.string().transform(Number) })).create({ n: '1' }), /could not be read back/],
    ];
    await Promise.all(refusals.map(([call, message]) => expect(call).rejects.toThrow(message)));
    expect(await books.findMany()).toHaveLength(4);
  });
});

describe('Postgres', () => {
  it('mints cuid2 ids', async () => {
    expect((await inPostgres(BOOK).create({ title: '' })).id).toMatch(/^[a-z][a-z0-9]{23}$/);
  });

  it('keeps a record that no longer fits, to be mended or deleted', async () => {
    const backend = freshBackend();
    const before = collectionOf('books', BOOK, backend);
    for (const id of ['one', 'two']) await before.create({ id, title: id });

    const after = collectionOf('books', BOOK.extend({ pages: z.int() }), backend);
    await expect(after.findMany()).rejects.toThrow(
      /books.findMany.* "one" no longer fits the schema \(pages: /,
    );
    expect(await before.findMany()).toHaveLength(2);
    await after.updateById('one', { pages: 90 });
    await after.deleteById('two');
    expect(await after.findMany()).toMatchObject([{ title: 'one', pages: 90 }]);
  });

  it('keeps a field that the schema has dropped, until a patch names it', async () => {
    const backend = freshBackend();
    const before = collectionOf('books', BOOK, backend);
    await before.create({ id: 'a', title: 'Old', shelf: 3 });
    const dropped = BOOK.omit({ shelf: true });

    expect(
      await collectionOf('books', dropped, backend).updateById('a', { title: 'New' }),
    ).not.toHaveProperty('shelf');
    expect(await before.findById('a')).toMatchObject({ title: 'New', shelf: 3 });
    await collectionOf('books', dropped.strict(), backend).updateById('a', { shelf: undefined } as never);
    expect(await before.findById('a')).not.toHaveProperty('shelf');
  });

  it('drops the work that is still queued when its call is cut off', async () => {
    const call = new AbortController();
    const backend = store.viewFor('hasty', { signal: call.signal });
    const writes = Array.from({ length: 50 }, (_, index) => backend.insert('books', `${index}`, '{}'));
    await Promise.race(writes);
    call.abort();
    await Promise.allSettled(writes);
    expect(await store.count('hasty')).toBeLessThanOrEqual(4);
  });

  it.each(['records', 'bytes'] as const)(
    'takes no more %s than the quota, and still lets one shrink or go',
    async (unit) => {
      const books = collectionOf('books', BOOK, store.viewFor(`full_of_${unit}`));
      await books.create({ id: 'a', title: 'A long title' });
      await server.sql(
        `update steward.record_usage set ${unit} = ${QUOTA[unit]} where plugin = 'full_of_${unit}'`,
      );

      await expect(books.create({ title: '' })).rejects.toThrow(
        /is full: a plugin keeps at most 500000 records/,
      );
      await books.updateById('a', { title: 'Short' });
      await books.deleteById('a');
      await books.create({ title: '' });
    },
  );

  it('loses none of the updates that separate calls make at once', async () => {
    const names = Array.from({ length: 12 }, (_, index) => `field${index}`);
    const schema = z.object(Object.fromEntries(names.map((name) => [name, z.boolean().default(false)])));
    const backend = freshBackend();
    const open = () => collectionOf('flags', schema, backend);
    const { id } = await open().create({});
    await Promise.all(names.map((name) => open().updateById(id, { [name]: true })));
    const where = Object.fromEntries(names.map((name) => [name, true]));
    expect(idsOf(await open().findMany({ where }))).toEqual([id]);
  });

  it('answers a long result in pages, which findMany joins', async () => {
    const backend = freshBackend();
    const books = collectionOf('books', BOOK, backend);
    const ids = Array.from({ length: 12 }, (_, index) => `book${index}`);
    for (const id of ids) await books.create({ id, title: 'x'.repeat(PAGE.bytes / 10) });
    const page = await backend.find('books', { conditions: [], after: 0, limit: 100 });
    expect([page.records.length, page.isCut]).toEqual([10, true]);
    expect(idsOf(await books.findMany())).toEqual(ids);
  });

  it('keeps a plugin to its own records, and a read-only view from changing them', async () => {
    const own = collectionOf('books', BOOK, store.viewFor('own'));
    const other = collectionOf('books', BOOK, store.viewFor('other'));
    const readOnly = collectionOf('books', BOOK, store.viewFor('own', { isReadOnly: true }));
    await own.create({ id: 'a', title: 'Mine' });
    expect([await other.findById('a'), await other.deleteById('a')]).toEqual([null, false]);
    await other.create({ id: 'a', title: 'Theirs' });

    const writes = [readOnly.create({ title: '' }), readOnly.updateById('a', {}), readOnly.deleteById('a')];
    await Promise.all(writes.map((write) => expect(write).rejects.toThrow(/read-only/)));
    await store.purge('other');
    expect([await store.count('own'), await store.count('other')]).toEqual([1, 0]);
    expect(await readOnly.findById('a')).toMatchObject({ title: 'Mine' });
  });

  it('takes nothing on trust from a process', async () => {
    const backend = freshBackend();
    const wide = JSON.stringify(Object.fromEntries(Array.from({ length: 201 }, (_, index) => [index, 0])));
    await expect(backend.insert('a/b', null, '{}')).rejects.toThrow(/snake_case/);
    for (const json of ['[]', '{', wide]) {
      await expect(backend.insert('books', null, json)).rejects.toThrow(/an object of at most 200 fields/);
    }
    await expect(backend.find('books', { conditions: [null] } as never)).rejects.toThrow(/Invalid input/);
  });

  it('gives the same answers as the store in memory, whatever is done', async () => {
    const unit = fc.constantFrom(
      'a',
      'A',
      'é',
      'É',
      'İ',
      '%',
      '_',
      '\\',
      '"',
      '\0',
      '\uD83D',
      '\uDE00',
      '\u{10000}',
    );
    const text = fc.oneof(unit, fc.string({ unit, maxLength: 6, size: 'max' }));
    const scalar = fc.oneof(text, fc.constantFrom(0, 1, 1e21, 0.1, '1', 'null', true, false, null));
    const value = fc.oneof({ arbitrary: scalar, weight: 5 }, fc.constantFrom(undefined, ['a'], new Date(0)));
    const id = fc.constantFrom('a', 'A', 'b', 'é', '%', '😀');
    const condition = (of: fc.Arbitrary<unknown>) =>
      fc.oneof(of, fc.record({ in: fc.array(of, { maxLength: 12 }) }), fc.record({ contains: text }));
    const some = (model: Record<string, fc.Arbitrary<unknown>>) => fc.record(model, { requiredKeys: [] });
    const fields = { left: value, right: value };
    // Several conditions at once seldom match anything, so most queries have one.
    const where = fc.oneof(
      some({ id: condition(id), left: condition(scalar), right: condition(scalar) }),
      fc.record({ left: condition(scalar) }),
      fc.record({ right: fc.record({ contains: unit }) }),
    );
    const step = fc.oneof(
      { weight: 2, arbitrary: fc.tuple(fc.constant('create'), fc.record({ id, ...fields })) },
      fc.tuple(fc.constant('updateById'), id, some(fields)),
      fc.tuple(fc.constantFrom('findById', 'deleteById'), id),
      {
        weight: 4,
        arbitrary: fc.tuple(
          fc.constantFrom('findMany', 'findFirst'),
          fc.record({ where, limit: fc.nat(6) }, { requiredKeys: ['where'] }),
        ),
      },
    );
    const schema = z.object({ left: z.unknown().optional(), right: z.unknown().default('a') });
    const unstamped = (record: unknown) =>
      record && typeof record === 'object' ? { ...record, createdAt: null, updatedAt: null } : record;
    const answerOf = (things: object, [method, ...args]: [string, ...unknown[]]) =>
      Reflect.get(
        things,
        method,
      )(...args).then(
        (answer: unknown) => (Array.isArray(answer) ? answer.map(unstamped) : unstamped(answer)),
        (error: Error) => error.message,
      );

    const property = fc.asyncProperty(fc.array(step, { minLength: 60, maxLength: 60 }), async (steps) => {
      const [real, standIn] = [inPostgres(schema), inMemory(schema)];
      for (const one of steps) expect(await answerOf(real, one)).toEqual(await answerOf(standIn, one));
    });
    await fc.assert(property, { seed: 6, numRuns: 25 });

    const [entries] = await server.sql(
      `select (select count(*) from steward.record_terms) as indexed, sum(cardinality(terms)) as due
       from steward.records`,
    );
    expect(entries.indexed).toBe(entries.due);
    const ofTheseTests = `where plugin like 'plugin%'`;
    expect(
      await server.sql(
        `select sum(records)::int records, sum(bytes)::int bytes from steward.record_usage ${ofTheseTests}`,
      ),
    ).toEqual(
      await server.sql(
        `select count(*)::int records, sum(octet_length(json))::int bytes from steward.records ${ofTheseTests}`,
      ),
    );
  });
});
