import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { atEnd } from '../../harness/index.js';

/** Holds a loopback port, and hangs up on whoever connects to it. */
export async function takePort() {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  atEnd(() => server.close());
  return String((server.address() as AddressInfo).port);
}
