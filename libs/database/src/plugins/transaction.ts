import pg from 'pg';
import { Refusal } from '#libs/kernel';
import type { Session } from './session.js';

export function searchPathOf(schema: string): string {
  return `set local search_path to ${pg.escapeIdentifier(schema)}, public`;
}

/** When `work` throws, the transaction is left open for the lender of the session to roll back. */
export async function inTransaction<T>(
  session: Session,
  { schema, limitMs }: { schema: string; limitMs: number },
  work: () => Promise<T>,
): Promise<T> {
  using _limit = session.limit('transaction', limitMs);
  await session.run({ text: `begin; ${searchPathOf(schema)}` }, limitMs);
  const result = await work();
  // Postgres answers the COMMIT of a failed transaction by rolling back without a word. The SELECT makes it say so.
  await session.run({ text: 'select 1; commit' }, limitMs).catch((error: unknown) => {
    if (!(error instanceof pg.DatabaseError && error.code === '25P02')) throw error;
    throw new Refusal('conflict', 'The transaction was rolled back, because a statement in it had failed.');
  });
  return result;
}
