/** The answer to one statement, decoded as node-postgres does it: `timestamptz` is a `Date`, `bigint` a string. */
export interface DbResult<Row = Record<string, unknown>> {
  /** At most 200,000 rows, of 16 MiB in all. */
  rows: Row[];
  /** How many rows the statement returned or changed. Null for one that counts none. */
  rowCount: number | null;
}

/** An open transaction. It cannot be used once its function has settled. */
export interface DbTransaction {
  /** Runs a statement with the plugin's schema first on the search path. */
  query<Row = Record<string, unknown>>(sql: string, params?: readonly unknown[]): Promise<DbResult<Row>>;
}

/**
 * The plugin's own schema, reached as a Postgres role that can reach no other. A failed statement throws an
 * error whose `code` is the SQLSTATE. In an export or a set-up check, nothing can be written.
 */
export interface DbArea {
  /** Runs one statement, for at most 30 seconds. Name each table with its schema, as in `garden.beds`. */
  query<Row = Record<string, unknown>>(sql: string, params?: readonly unknown[]): Promise<DbResult<Row>>;
  /** Commits when `work` resolves and rolls back when it throws. It may stay open for 60 seconds. */
  transaction<T>(work: (tx: DbTransaction) => Promise<T>): Promise<T>;
}
