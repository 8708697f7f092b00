import type { ArgRef, Path, QueryRef, Visibility } from '#libs/plugin-sdk';
import { asText, at, isRecord, lookUp, textAt, valueOf } from '../draw/values';

export type Params = Record<string, string | undefined>;
export type AnyArg = ArgRef | { row: Path } | { item: Path };

/** All that a call's arguments and words can be read from. */
export interface Subject {
  data: unknown;
  row?: unknown;
  item?: unknown;
  fields?: Record<string, unknown>;
  selected?: unknown[];
}

interface Address {
  plugin: string;
  page: string;
  item: string | undefined;
  params: Params;
}

/** No condition always holds. A value that is absent equals null. */
export function holds(condition: Visibility | undefined, data: unknown): boolean {
  if (!condition) return true;
  const found = JSON.stringify(at(data, condition.path) ?? null);
  const allowed = condition.in ?? [condition.equals];
  return allowed.some((value) => JSON.stringify(value) === found) !== Boolean(condition.not);
}

/** For a condition that takes something away, such as `disabledWhen`. */
export function isMet(condition: Visibility | undefined, data: unknown): boolean {
  return condition !== undefined && holds(condition, data);
}

/** Data in which a path finds what `inner` has, and failing that what `outer` has. */
export function layered(outer: unknown, inner: unknown): unknown {
  return isRecord(outer) && isRecord(inner) ? { ...outer, ...inner } : (inner ?? outer);
}

export function paramsOf({ params = {} }: QueryRef, data: unknown, address: Address): Params {
  const entries = Object.entries(params).map(([name, ref]) => {
    if ('param' in ref) return [name, lookUp(address.params, ref.param)];
    return [name, 'route' in ref ? address[ref.route] : asText(valueOf(data, ref))];
  });
  return Object.fromEntries(entries);
}

export function withoutBlanks(params: Params): Record<string, string> {
  return Object.fromEntries(Object.entries(params).flatMap(([name, text]) => (text ? [[name, text]] : [])));
}

/** An argument that finds nothing is undefined, and so is not sent. */
export function argsOf(
  refs: Record<string, AnyArg>,
  subject: Subject,
  params: Params,
): Record<string, unknown> {
  const read = (ref: AnyArg): unknown => {
    if ('param' in ref) return lookUp(params, ref.param);
    if ('field' in ref) return lookUp(subject.fields, ref.field);
    if ('selected' in ref) return subject.selected ?? [];
    if ('row' in ref) return at(subject.row, ref.row);
    if ('item' in ref) return at(subject.item, ref.item);
    return valueOf(subject.data, ref);
  };
  return Object.fromEntries(Object.entries(refs).map(([name, ref]) => [name, read(ref)]));
}

/** Fills in `{count}`, `{one|many}` and `{field}`, in one pass, so that braces in the data stay as they are. */
export function worded(template: string, { data, row, item, selected }: Subject): string {
  const nearest = layered(layered(data, row), item);
  const count = selected?.length ?? at(nearest, 'count');
  return template.replace(/\{([\w.[\]]+|[^{}|]*\|[^{}|]*)\}/g, (_, inside: string) => {
    const [one = '', many] = inside.split('|');
    if (many !== undefined) return Number(count) === 1 ? one : many;
    return inside === 'count' ? asText(count) : textAt(nearest, inside);
  });
}

export interface KeyedRow {
  key: string;
  row: unknown;
}

/** Leaves out a row whose key is missing or taken, since acting on it could hit another. */
export function keyedRows(rows: unknown[], path: Path | undefined): KeyedRow[] {
  const keyed = new Map<string, KeyedRow>();
  for (const row of rows) {
    const key = textAt(row, path);
    if (key && !keyed.has(key)) keyed.set(key, { key, row });
  }
  return [...keyed.values()];
}
