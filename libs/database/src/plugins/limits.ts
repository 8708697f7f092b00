import type { PoolLimits } from './pool.js';

export const STATEMENT_MS = 30_000;
/** For a statement of a read-only call, since somebody is waiting at a screen. */
export const READ_MS = 5_000;
export const TRANSACTION_MS = 60_000;
export const MIGRATION_MS = 120_000;

/** Two servers with these and their own connections stay under Postgres's usual 100. */
export const POOL: PoolLimits = { perKey: 4, total: 24, idleMs: 30_000, waitMs: 30_000 };
