import { types } from 'node:util';
import { MAX_DEPTH } from './limits.js';

export type Fields = Record<string, unknown>;

const TAG = '$';

/**
 * The stored form of a record's fields: JSON, in which what JSON would lose is `{"$": kind, "value": …}`.
 * The top level is never tagged, so a backend can read its scalars. Throws on a value that it cannot keep.
 */
export function encodeFields(fields: Fields): string {
  return JSON.stringify(packEntries(fields, []));
}

export function decodeFields(json: string): Fields {
  return unpackEntries(JSON.parse(json));
}

export function withoutUndefined(fields: object): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

function packEntries(object: object, path: string[]): Fields {
  const entries = Object.entries(withoutUndefined(object));
  return Object.fromEntries(entries.map(([key, value]) => [key, pack(value, [...path, key])]));
}

function pack(value: unknown, path: string[]): unknown {
  if (path.length > MAX_DEPTH)
    throw new RangeError(`${path[0]} is nested more than ${MAX_DEPTH} levels deep`);
  const packItems = (items: Iterable<unknown>): unknown[] =>
    Array.from(items, (item, index) => pack(item, [...path, String(index)]));

  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number') return Number.isFinite(value) ? value : tagged('number', String(value));
  if (typeof value === 'bigint') return tagged('bigint', String(value));
  if (value === undefined) return tagged('undefined', null);
  if (Array.isArray(value)) return packItems(value);
  if (types.isDate(value)) return tagged('date', value.toJSON());
  if (types.isSet(value)) return tagged('set', packItems(value));
  if (types.isMap(value)) return tagged('map', packItems(value));
  if (types.isUint8Array(value)) return tagged('bytes', Buffer.from(value).toString('base64'));
  if (!isPlainObject(value)) throw new TypeError(`${path.join('.')} is a function or an instance of a class`);

  const packed = packEntries(value, path);
  return Object.hasOwn(packed, TAG) ? tagged('object', packed) : packed;
}

function tagged(kind: Tagged['$'], value: unknown): Fields {
  return { [TAG]: kind, value };
}

/** Goes by the length of the prototype chain, so it holds for objects of another realm. */
function isPlainObject(value: unknown): value is Fields {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

type Tagged =
  | { $: 'number' | 'bigint' | 'bytes'; value: string }
  | { $: 'date'; value: string | null }
  | { $: 'undefined'; value: null }
  | { $: 'set'; value: unknown[] }
  | { $: 'map'; value: [unknown, unknown][] }
  | { $: 'object'; value: Fields };

function unpackEntries(object: Fields): Fields {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, unpack(value)]));
}

function unpack(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(unpack);
  if (!isPlainObject(value)) return value;
  return Object.hasOwn(value, TAG) ? untag(value as Tagged) : unpackEntries(value);
}

function untag({ $: kind, value }: Tagged): unknown {
  switch (kind) {
    case 'number':
      return Number(value);
    case 'bigint':
      return BigInt(value);
    case 'bytes':
      return Buffer.from(value, 'base64');
    case 'date':
      return new Date(value ?? Number.NaN);
    case 'undefined':
      return undefined;
    case 'set':
      return new Set(value.map(unpack));
    case 'map':
      return new Map(value.map(([key, entry]) => [unpack(key), unpack(entry)]));
    case 'object':
      return unpackEntries(value);
  }
}
