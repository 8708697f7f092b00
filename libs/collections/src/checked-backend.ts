import * as z from 'zod';
import type { RecordBackend } from './backend.js';
import {
  MAX_CONDITIONS,
  MAX_CONTAINS_LENGTH,
  MAX_FIELDS,
  MAX_ID_LENGTH,
  MAX_IN_VALUES,
  MAX_RECORD_BYTES,
} from './limits.js';

const RECORD_SIZE = `${MAX_RECORD_BYTES / 1024} KiB`;

const isStorable = (text: string): boolean => text.isWellFormed() && !text.includes('\0');

const collectionName = z.string().regex(/^[a-z][a-z0-9_]{0,63}$/, 'its name is not lowercase snake_case');

const recordId = z
  .string('an id must be a string')
  .min(1, 'an id cannot be empty')
  .max(MAX_ID_LENGTH, `an id has at most ${MAX_ID_LENGTH} characters`)
  .refine(isStorable, 'an id cannot hold a NUL or half a character');

const recordJson = z
  .string()
  .refine((json) => Buffer.byteLength(json) <= MAX_RECORD_BYTES, {
    error: `a record has at most ${RECORD_SIZE}`,
    abort: true,
  })
  .refine(isStorable, { error: 'a record must be well-formed JSON', abort: true })
  .refine(
    (json) => fieldCountOf(json) <= MAX_FIELDS,
    `a record is an object of at most ${MAX_FIELDS} fields`,
  );

const scalars = z.array(z.union([z.string(), z.number(), z.boolean(), z.null()]));

const condition = z.union([
  z.strictObject({ field: z.string(), oneOf: scalars }),
  z.strictObject({ field: z.string(), contains: z.string() }),
]);

/** The lengths come first, so that a huge query is refused before its parts are read. */
const conditions = z
  .custom<unknown[]>(Array.isArray)
  .refine((all) => all.length <= MAX_CONDITIONS, {
    error: `a where has at most ${MAX_CONDITIONS} conditions`,
    abort: true,
  })
  .refine((all) => all.every((one) => !(Object(one).oneOf?.length > MAX_IN_VALUES)), {
    error: `an in has at most ${MAX_IN_VALUES} values`,
    abort: true,
  })
  .refine((all) => all.every((one) => !(Object(one).contains?.length > MAX_CONTAINS_LENGTH)), {
    error: `a contains has at most ${MAX_CONTAINS_LENGTH} characters`,
    abort: true,
  })
  .pipe(z.array(condition))
  .refine((all) => JSON.stringify(all).length <= 2 * MAX_RECORD_BYTES, 'a where has at most 512 KiB');

const recordQuery = z.object({ conditions, after: z.int().nonnegative(), limit: z.int().positive() });

/** The backend behind the limits, for callers whose arguments may be anything. */
export function checked(backend: RecordBackend): RecordBackend {
  return {
    insert: async (collection, id, json) =>
      backend.insert(
        check(collectionName, collection),
        check(recordId.nullable(), id),
        check(recordJson, json),
      ),
    find: async (collection, query) =>
      backend.find(check(collectionName, collection), check(recordQuery, query)),
    replace: async (collection, id, revision, json) =>
      backend.replace(
        check(collectionName, collection),
        check(recordId, id),
        check(z.int(), revision),
        check(recordJson, json),
      ),
    remove: async (collection, id) =>
      recordId.safeParse(id).success && backend.remove(check(collectionName, collection), id),
  };
}

function check<T>(schema: z.ZodType<T>, given: unknown): T {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new TypeError(parsed.error.issues[0]?.message);
}

/** Infinite for anything but a JSON object. */
function fieldCountOf(json: string): number {
  try {
    return json.startsWith('{') ? Object.keys(JSON.parse(json)).length : Infinity;
  } catch {
    return Infinity;
  }
}
