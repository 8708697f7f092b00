import { randomBytes } from 'node:crypto';
import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import pg from 'pg';

export const ROOT = join(import.meta.dirname, '../..');

export type Environment = Record<string, string | undefined>;
export type Sql = <Row extends pg.QueryResultRow = pg.QueryResultRow>(
  query: string,
  params?: unknown[],
) => Promise<Row[]>;

/** An empty folder that is removed when the run ends. */
export function tempFolder() {
  return mkdtemp(join(process.env.TEST_SCRATCH!, 'home-'));
}

/** The URL of a new database: a clone of the migrated one, or an empty one. */
export async function createDatabase({ migrated = true } = {}) {
  const name = `test_${randomBytes(6).toString('hex')}`;
  const urlOf = (database: string) => new URL(database, process.env.TEST_TEMPLATE_URL).href;
  await sqlOn(urlOf('postgres'))(`create database ${name} template ${migrated ? 'steward' : 'template0'}`);
  return urlOf(name);
}

/** Runs one query on a connection of its own, and returns the rows. */
export function sqlOn(url: string): Sql {
  return async (query, params) => {
    const client = new pg.Client(url);
    await client.connect();
    try {
      return (await client.query(query, params)).rows;
    } finally {
      await client.end();
    }
  };
}

/** The settings of an installation that shares nothing with another. `undefined` unsets one. */
export async function freshSettings(overrides: Environment = {}) {
  return {
    STEWARD_HOME: overrides.STEWARD_HOME ?? (await tempFolder()),
    STEWARD_DATABASE_URL: 'STEWARD_DATABASE_URL' in overrides ? undefined : await createDatabase(),
    STEWARD_PORT: '0',
    // A stream holds back what could be the start of a secret, so the start is the same in every run.
    STEWARD_TOKEN: `stw_${randomBytes(24).toString('hex')}`,
    STEWARD_TZ: 'UTC',
    STEWARD_GEOCODER_URL: 'off',
    ...overrides,
  };
}
