import { once } from 'node:events';
import { createServer, isIPv6, type Server } from 'node:net';
import { type Config, SetupError } from '#libs/kernel';

const LOOPBACK_FOR: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

/** Tried before anything starts, so that a start which cannot serve takes no job from the queue. */
export async function checkAddress(config: Config): Promise<void> {
  await using probe = createServer().listen(config.port, config.bind);
  await once(probe, 'listening').catch((error: NodeJS.ErrnoException) => {
    throw explainListenFault(config, error);
  });
}

export function explainListenFault({ bind, port }: Config, error: NodeJS.ErrnoException): Error {
  if (error.syscall !== 'listen' && error.syscall !== 'getaddrinfo') return error;
  switch (error.code) {
    case 'EADDRINUSE':
      return new SetupError(
        `Port ${port} on ${bind} is taken. Stop the program that uses it, or set STEWARD_PORT to a free one.`,
      );
    case 'EACCES':
      return new SetupError(`This user may not listen on port ${port}. Set STEWARD_PORT to 1024 or above.`);
    default:
      return new SetupError(
        `STEWARD_BIND is ${bind}, which is not an address of this machine. ` +
          'Use 127.0.0.1, or 0.0.0.0 for every network.',
      );
  }
}

/** Where a program on this machine reaches the server. */
export function localUrl(server: Server): string {
  const bound = server.address();
  if (typeof bound !== 'object' || !bound) throw new Error('The server is not listening on a port.');
  const host = LOOPBACK_FOR[bound.address] ?? bound.address;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${bound.port}`;
}
