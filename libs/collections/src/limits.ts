const KIBIBYTE = 1024;

export const MAX_RECORD_BYTES = 256 * KIBIBYTE;
/** Each scalar one costs an index entry. */
export const MAX_FIELDS = 200;
export const MAX_DEPTH = 32;
export const MAX_ID_LENGTH = 256;
export const MAX_CONDITIONS = 20;
export const MAX_IN_VALUES = 1_000;
/** A search can cost this many comparisons for each character of a field. */
export const MAX_CONTAINS_LENGTH = 1_000;

/** What one plugin may keep, in all of its collections. */
export const QUOTA = { records: 500_000, bytes: 1024 * KIBIBYTE * KIBIBYTE };

/** What one `findMany` may return. */
export const RESULT = { records: 100_000, bytes: 32 * KIBIBYTE * KIBIBYTE };
/** What a backend answers at a time, so that a long result stalls neither Postgres nor the host. */
export const PAGE = { records: 2_000, bytes: 2 * KIBIBYTE * KIBIBYTE };
