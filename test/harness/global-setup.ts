import { chmod, mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { migrate, type OpenDatabase, openDatabase } from '#libs/database';
import { loadConfig } from '#libs/kernel';

declare global {
  var testDatabase: OpenDatabase;
}

/** Starts the one Postgres of a test run, with a migrated database that every test server clones. */
export default async function setUp() {
  // The space keeps every test honest about paths.
  const scratch = await mkdtemp(join(tmpdir(), 'steward test-'));
  // Under root, Postgres runs as another user, who must be able to pass through.
  await chmod(scratch, 0o711);
  const database = await openDatabase(loadConfig({ STEWARD_HOME: join(scratch, 'shared') }));
  try {
    await migrate(database.url);
    await spareUpkeep(database.url);
  } catch (error) {
    await database.close();
    throw error;
  }
  globalThis.testDatabase = database;
  process.env.TEST_SCRATCH = scratch;
  // The suites start the CLI and the server some hundreds of times.
  process.env.NODE_COMPILE_CACHE = join(scratch, 'compiled');
  process.env.TEST_TEMPLATE_URL = database.url;
}

/** This Postgres is thrown away, so it need not survive a power cut. Those that suites start keep their settings. */
async function spareUpkeep(url: string) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query('alter system set fsync = off');
  // It would visit every finished suite's database once a minute.
  await client.query('alter system set autovacuum = off');
  await client.query('select pg_reload_conf()');
  await client.end();
}
