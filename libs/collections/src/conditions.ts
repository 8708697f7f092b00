import type { Condition, Scalar } from './backend.js';
import { withoutUndefined } from './encoding.js';

/** Stands for any value that no condition can equal. */
type NotScalar = Record<string, never>;

/** What conditions are tried on. A null field is left out, since it counts as missing. */
export type ComparableFields = Map<string, NonNullable<Scalar> | NotScalar>;

export function comparableFields(id: string, json: string): ComparableFields {
  const entries = Object.entries<unknown>({ ...JSON.parse(json), id }).filter(([, value]) => value !== null);
  return new Map(entries.map(([field, value]) => [field, isScalar(value) && value !== null ? value : {}]));
}

/** A plugin's `where` as conditions. Plugins are compiled without a type check, so it may be anything. */
export function conditionsOf(where: object, declared: string[]): Condition[] {
  return Object.entries(withoutUndefined(where)).map(([field, wanted]) => {
    if (!declared.includes(field)) throw new TypeError(`it has no field ${field}`);
    if (isScalar(wanted)) return { field, oneOf: matchable([wanted]) };

    const [[operator, operand] = [], ...others] = Object.entries(withoutUndefined(Object(wanted)));
    if (others.length === 0) {
      if (operator === 'contains' && typeof operand === 'string') return { field, contains: operand };
      if (operator === 'in' && Array.isArray(operand) && operand.every(isScalar)) {
        return { field, oneOf: matchable(operand) };
      }
    }
    throw new TypeError(
      `the condition on ${field} must be a string, number, boolean or null, { in: […] } of those, or { contains: text }`,
    );
  });
}

export function holds(condition: Condition, fields: ComparableFields): boolean {
  const value = fields.get(condition.field) ?? null;
  if ('oneOf' in condition) return condition.oneOf.some((wanted) => wanted === value);
  return typeof value === 'string' && foldAscii(value).includes(foldAscii(condition.contains));
}

function foldAscii(text: string): string {
  return text.replaceAll(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** JSON would turn NaN and the infinities into null, which means something else. */
function matchable(values: Scalar[]): Scalar[] {
  return values.filter((value) => typeof value !== 'number' || Number.isFinite(value));
}

function isScalar(value: unknown): value is Scalar {
  return value === null || ['string', 'number', 'boolean'].includes(typeof value);
}
