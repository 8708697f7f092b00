import { readFile } from 'node:fs/promises';
import { isIPv6 } from 'node:net';
import { type Config, isProcessAlive, messageOf } from '#libs/kernel';
import type { ServerRecord } from '../../../server/src/index.js';
import { Failure } from '../failure.js';

export interface ServerAddress {
  url: string;
  token: string;
}

/** The server that last announced itself in the home if it still lives, or else the one that the settings name. */
export async function locateServer(config: Config): Promise<ServerAddress> {
  const token = config.token ?? (await readFromHome(config.path('token')));
  const record = await readFromHome(config.path('server.json'));
  const announced: ServerRecord | undefined = record ? JSON.parse(record) : undefined;
  const url = announced && isProcessAlive(announced.pid) ? announced.url : configuredUrl(config);

  if (url && token) return { url, token };
  if (url && url === announced?.url) {
    throw new Failure(
      'set-up',
      'The server was started with STEWARD_TOKEN. Set the same one for this command.',
    );
  }
  throw new Failure('unreachable', `Steward is not running for ${config.home}. Start it with: steward serve`);
}

function configuredUrl({ bind, port }: Config): string | undefined {
  return port === 0 ? undefined : `http://${isIPv6(bind) ? `[${bind}]` : bind}:${port}`;
}

async function readFromHome(path: string): Promise<string | undefined> {
  try {
    return (await readFile(path, 'utf8')).trim();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw new Failure(
      'set-up',
      `${messageOf(error)}. Run this as the user who runs Steward, with its STEWARD_HOME.`,
    );
  }
}
