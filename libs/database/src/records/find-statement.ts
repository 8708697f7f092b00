import { type Condition, PAGE, type RecordQuery } from '#libs/collections';
import { escaped, type Scope, termOf } from './searchable.js';

export const RECORD_COLUMNS =
  'id, json, position::float8, revision::float8, created_at as "createdAt", updated_at as "updatedAt"';

/** For each condition that the index can answer, the terms of which a match has one. Null has no term. */
export function indexedTerms(scope: Scope, conditions: Condition[]): string[][] {
  return conditions.flatMap((condition) =>
    'oneOf' in condition && !condition.oneOf.includes(null)
      ? [condition.oneOf.map((value) => termOf(scope, condition.field, value))]
      : [],
  );
}

/**
 * Positions in order. The limit is none, but the planner cannot know that, and so picks the plan with the
 * quickest start, which walks the key. It would otherwise sort all of a common term's entries to give the first.
 */
export function positionsWith(hasTerm: string, after: string): string {
  return `select position from steward.record_terms where ${hasTerm} and position > ${after}
    order by position limit (select null::bigint)`;
}

/**
 * Walks the records that have one of the terms in order, and tries every condition on each until the page is
 * full. `offset 0` keeps the planner from any other join, so the cost does not hang on its statistics.
 */
export function findStatement(
  { plugin, collection }: Scope,
  terms: string[],
  { conditions, after, limit }: RecordQuery,
): [text: string, values: unknown[]] {
  const values: unknown[] = [];
  const bind = (value: unknown): string => `$${values.push(value)}`;

  const hasTerm = terms.length === 1 ? `term = ${bind(terms[0])}` : `term = any(${bind(terms)})`;
  const filters = [
    // Joined, so that the planner finds the record by its position and not by the index on these two.
    `plugin || '/' || collection = ${bind(`${plugin}/${collection}`)}`,
    ...conditions.map((condition) => filterOf(condition, bind)),
  ];
  // With a limit that it cannot see, Postgres would plan each look-up in a large collection afresh.
  const rows = limit === 1 ? '1' : bind(Math.min(limit, PAGE.records));
  const text = `
    select ${RECORD_COLUMNS}
    from (
      select *, sum(octet_length(json)) over (order by position) - octet_length(json) as bytes_before
      from (
        select candidate.position, record.*
        from (${positionsWith(hasTerm, bind(after))}) candidate, lateral (
          select id, json, revision, created_at, updated_at from steward.records
          where position = candidate.position and ${filters.join(' and ')} offset 0
        ) record
        order by candidate.position limit ${rows}
      ) matches
    ) sized
    where bytes_before < ${PAGE.bytes} order by sized.position`;
  return [text, values];
}

function filterOf(condition: Condition, bind: (value: unknown) => string): string {
  const field = `${bind(escaped(condition.field))}::text`;
  if ('oneOf' in condition) {
    const wanted = condition.oneOf.map((value) => JSON.stringify(escaped(value)));
    return `coalesce(fields -> ${field}, 'null') = any(${bind(wanted)}::jsonb[])`;
  }
  // The C collation folds ASCII letters only.
  const text = `lower(fields ->> ${field} collate "C")`;
  const part = `lower(${bind(escaped(condition.contains))}::text collate "C")`;
  return `jsonb_typeof(fields -> ${field}) = 'string' and strpos(${text}, ${part}) > 0`;
}
