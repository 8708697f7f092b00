import { hash } from 'node:crypto';
import { comparableFields, type Scalar } from '#libs/collections';

export interface Scope {
  plugin: string;
  collection: string;
}

/** The columns by which a record is found. */
export interface Searchable {
  fields: string;
  terms: string[];
}

export function searchableOf(scope: Scope, id: string, json: string): Searchable {
  const fields = [...comparableFields(id, json)];
  const terms = fields.flatMap(([field, value]) =>
    typeof value === 'object' ? [] : termOf(scope, field, value),
  );
  const entries = fields.map(([field, value]) => [escaped(field), escaped(value)]);
  return {
    fields: JSON.stringify(Object.fromEntries(entries)),
    terms: [...new Set([termOf(scope), ...terms])],
  };
}

/** Of a whole collection, or of one value of a field. Two may collide, so a match is checked against the record. */
export function termOf({ plugin, collection }: Scope, ...entry: [] | [field: string, value: Scalar]): string {
  const digest = hash('sha256', JSON.stringify([plugin, collection, ...entry]), 'buffer');
  return String(digest.readBigInt64BE());
}

/**
 * Postgres holds neither NUL nor half a surrogate pair, so each of those UTF-16 units, paired or not, moves to
 * a character of its own above U+FFFF. Texts are then equal, or contain each other, exactly as in JavaScript.
 */
export function escaped<Value>(value: Value): Value | string {
  if (typeof value !== 'string') return value;
  // oxlint-disable-next-line no-control-regex
  return value.replaceAll(/[\0\uD800-\uDFFF]/g, (unit) =>
    String.fromCodePoint(0x1_0000 + unit.charCodeAt(0)),
  );
}
