import type { Path, ValueRef } from '#libs/plugin-sdk';

/* Reading a plugin's data by a descriptor. The data can have any shape, so nothing here throws. */

/** Only own properties are followed, so that `constructor` finds nothing. */
export function at(data: unknown, path: Path | undefined): unknown {
  if (path === undefined) return undefined;
  let found = data;
  for (const step of path.match(/\w+/g) ?? []) {
    if (typeof found !== 'object' || found === null || !Object.hasOwn(found, step)) return undefined;
    found = Reflect.get(found, step);
  }
  return found;
}

/** A bare string stands for itself. */
export function valueOf(data: unknown, ref: ValueRef | string | undefined): unknown {
  if (typeof ref !== 'object') return ref;
  return 'path' in ref ? at(data, ref.path) : ref.const;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function asText(value: unknown): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Postgres hands `numeric` and `bigint` over as text. */
export function asNumber(value: unknown): number | undefined {
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number : undefined;
}

export function textAt(data: unknown, path: Path | undefined): string {
  return asText(at(data, path));
}

export function textOf(data: unknown, ref: ValueRef | string | undefined): string {
  return asText(valueOf(data, ref));
}

export function rowsAt(data: unknown, path: Path | undefined): unknown[] {
  const found = at(data, path);
  return Array.isArray(found) ? found : [];
}

/** From a descriptor's table of labels or tones, by a key that the data gave. */
export function lookUp<Value>(table: Record<string, Value> | undefined, key: string): Value | undefined {
  return table && Object.hasOwn(table, key) ? table[key] : undefined;
}
