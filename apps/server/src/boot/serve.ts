import { type Config, loadConfig, Logger, SetupError, VERSION } from '#libs/kernel';
import { builtInPlugins } from '#libs/plugin-runtime';
import type { PluginManifest } from '#libs/plugin-sdk';
import { type RunningServer, startServer } from './start-server.js';

export interface ServeOptions {
  /** In place of the plugins that ship with Steward. */
  plugins?: PluginManifest[];
}

const SHUTDOWN_LIMIT_MS = 30_000;

/** Serves until it is asked to stop, and then ends the process. */
export async function serve({ plugins }: ServeOptions = {}): Promise<never> {
  // Heard from the first moment, so that a stop during the boot still stops Postgres.
  const stopRequest = nextStopRequest();
  try {
    const config = loadConfig();
    const server = await startServer({ config, plugins: plugins ?? (await builtInPlugins()) });
    await runUntil(stopRequest, server, config);
    return process.exit(0);
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    process.stderr.write(`${error.message}\n`);
    return process.exit(1);
  }
}

async function runUntil(stopRequest: Promise<string>, server: RunningServer, config: Config): Promise<void> {
  const logger = server.app.get(Logger);
  process.on('unhandledRejection', (error) => logger.error('A promise failed unheard', { err: error }));
  try {
    logger.info('Serving', { url: server.url, home: config.home, version: VERSION, pid: process.pid });
    process.stdout.write(`\nSteward ${VERSION} is running at ${server.url}\n`);
    logger.info('Stopping', { reason: await stopRequest });
  } finally {
    setTimeout(() => {
      logger.error('Gave up waiting for a clean stop. Unfinished work carries on at the next start');
      process.exit(1);
    }, SHUTDOWN_LIMIT_MS).unref();
    await server.close();
  }
  logger.info('Stopped');
}

/** The listeners stay: one Ctrl-C arrives twice, from the terminal and from the launcher. */
function nextStopRequest(): Promise<string> {
  return new Promise((resolve) => {
    for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect'])
      process.on(event, () => resolve(event));
  });
}
