import { Failure } from '../failure.js';

export type Query = Record<string, string | number | undefined>;

/** A path in which each inserted value stays one segment: route`/api/runs/${id}`. */
export function route(parts: TemplateStringsArray, ...segments: string[]): string {
  const unusable = segments.find((segment) => /^\.{0,2}$/.test(segment));
  if (unusable !== undefined)
    throw new Failure('usage', `Wrong usage: "${unusable}" is not a name or an id.`);
  return String.raw(parts, ...segments.map((segment) => encodeURIComponent(segment)));
}

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]));
  return search.size > 0 ? `${path}?${search.toString()}` : path;
}
