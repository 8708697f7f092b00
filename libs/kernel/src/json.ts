import { hash } from 'node:crypto';
import { stringify } from 'safe-stable-stringify';
import { Refusal } from './errors.js';

export type Json = string | number | boolean | null | JsonList | { [key: string]: Json };

/** In place of `Json[]`, on which TypeORM's query types recurse without end. */
interface JsonList extends ReadonlyArray<Json> {}

const MAX_JSON_DEPTH = 64;

/** Postgres stores neither NUL nor half a surrogate pair, so both become U+FFFD. */
export function clean(text: string): string {
  return text.toWellFormed().replaceAll('\0', '\uFFFD');
}

/** Rewrites every key and string of a JSON value. */
export function mapStrings(value: Json, rewrite: (text: string) => string, depth = 0): Json {
  if (typeof value === 'string') return rewrite(value);
  if (typeof value !== 'object' || value === null) return value;
  if (depth >= MAX_JSON_DEPTH) {
    throw new Refusal('too-large', `The value is nested more than ${MAX_JSON_DEPTH} levels deep.`);
  }
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, rewrite, depth + 1));
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [rewrite(key), mapStrings(item, rewrite, depth + 1)]),
  );
}

/** Any value as JSON that Postgres accepts. Throws on a cycle, a BigInt or too deep a nesting. */
export function toJson(value: unknown): Json {
  const parsed: Json = JSON.parse(JSON.stringify(value) ?? 'null');
  return mapStrings(parsed, clean);
}

/** The same for the same value, whatever the order of its keys. */
export function hashOf(value: Json): string {
  return hash('sha256', stringify(value));
}
