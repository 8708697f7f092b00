import { inspect } from 'node:util';
import type { Entry } from '#libs/plugin-guest';
import { type Invocation, type Launch, Peer } from '#libs/plugin-wire';
import { asCallFault, asLoadFault } from './faults.js';
import { type Format, Session } from './session.js';

/** Makes this process answer the host, for one plugin of that format. */
export function serve(format: Format): void {
  // Standard output carries the frames, so whatever the plugin prints goes to standard error.
  const writeFrame = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);

  const peer: Peer = new Peer(writeFrame, {
    async request(method, body, signal) {
      switch (method) {
        case 'describe':
          return session
            .describe(body as Launch)
            .catch((error: unknown) => asLoadFault(error, format.advice));
        case 'start':
          return session.start(body as Launch).catch((error: unknown) => asLoadFault(error, format.advice));
        case 'invoke':
          return session
            .invoke(body as Invocation & { entry: Entry }, signal)
            .catch((error: unknown) => asCallFault(error, format.advice));
        case 'transact':
          return session.host.transactions.work(body as number);
        case 'ping':
          return null;
        default:
          throw new Error(`The runner has no method ${method}.`);
      }
    },
    notice: (_method, secret) => session.host.learnSecret(...(secret as [string, string])),
  });
  const session = new Session(peer, format);

  process.stdin.on('data', (chunk: Buffer) => peer.receive(chunk));
  process.stdin.on('end', () => process.exit(0));
  process.on('unhandledRejection', (error) =>
    process.stderr.write(`A promise failed unheard: ${inspect(error)}\n`),
  );
}
