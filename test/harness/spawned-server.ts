import { setTimeout as sleep } from 'node:timers/promises';
import { type Child, CLI, startChild } from './child.js';
import { type Environment, freshSettings, type Sql, sqlOn } from './scratch.js';
import { apiOf, tokenOf } from './test-server.js';

interface Options {
  env?: Environment;
  /** The absolute path of a script that calls `serve({ plugins })`, in place of `steward serve`. */
  entry?: string;
}

/** A server in a process of its own, run from dist/. It is serving when this resolves. */
export async function spawnServer({ env, entry }: Options = {}) {
  const server = new SpawnedServer(await freshSettings(env), entry ? [entry] : [CLI, 'serve']);
  await server.restart();
  return server;
}

export class SpawnedServer {
  readonly home: string;
  readonly sql: Sql;
  /** It changes with each start, and `api` follows it. */
  url = '';
  token = '';
  private readonly starts: Child[] = [];

  constructor(
    readonly env: Environment,
    private readonly args: string[],
  ) {
    this.home = env.STEWARD_HOME!;
    this.sql = sqlOn(env.STEWARD_DATABASE_URL!);
  }

  get api() {
    return apiOf(this.url, this.token);
  }

  get pid() {
    return this.starts.at(-1)!.process.pid!;
  }

  /** Of every start so far. */
  get stdout() {
    return this.starts.map(({ stdout }) => stdout).join('');
  }

  get stderr() {
    return this.starts.map(({ stderr }) => stderr).join('');
  }

  async kill9() {
    await this.starts.at(-1)?.signal('SIGKILL');
  }

  /** Stops it gracefully, and returns its exit status. */
  async stop() {
    return this.starts.at(-1)?.signal('SIGTERM');
  }

  /** Starts it again on the same home and database, after a graceful stop if it still runs. */
  async restart() {
    await this.stop();
    // With the IPC channel, the server stops even if the test run is killed.
    const child = startChild([process.execPath, ...this.args], this.env, ['ignore', 'pipe', 'pipe', 'ipc']);
    this.starts.push(child);
    this.url = await servingUrl(child);
    this.token = await tokenOf(this.env);
  }
}

/** Waits for the banner, which is printed once the server takes requests. */
export async function servingUrl(child: Child) {
  for (;;) {
    const url = /is running at (\S+)\n/.exec(child.stdout)?.[1];
    if (url) return url;
    const hasExited = await Promise.race([child.exited.then(() => true), sleep(20, false)]);
    if (hasExited) throw new Error(`The server exited before it served:\n${child.stderr}`);
  }
}
