import { promisify } from 'node:util';
import zlib from 'node:zlib';
import type { Outgoing } from './request.js';
import { type Incoming, tooLarge } from './transport.js';

type Decoder = (bytes: Buffer, options: { maxOutputLength: number }) => Promise<Buffer>;

const DECODERS = new Map<string, Decoder>([
  ['gzip', promisify(zlib.gunzip)],
  ['x-gzip', promisify(zlib.gunzip)],
  ['deflate', promisify(zlib.inflate)],
  ['br', promisify(zlib.brotliDecompress)],
  ['zstd', promisify(zlib.zstdDecompress)],
]);

/** A secret cannot be found in a body that is still compressed, so an encoding that is not known is an error. */
export async function decompress(incoming: Incoming, { url, maxBytes }: Outgoing): Promise<Incoming> {
  const [, label = ''] = incoming.headers.find(([name]) => name === 'content-encoding') ?? [];
  const encoding = label.trim().toLowerCase();
  // Some servers put a character set here.
  if (incoming.body.length === 0 || /^(identity|none|utf-?8)?$/.test(encoding)) return incoming;

  const decode = DECODERS.get(encoding);
  if (!decode) throw new Error('its content-encoding is not one of gzip, deflate, br and zstd');
  const body = await decode(incoming.body, { maxOutputLength: maxBytes }).catch(
    (error: NodeJS.ErrnoException) => {
      throw error.code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge(url, maxBytes) : error;
    },
  );
  return withBody(
    { ...incoming, headers: incoming.headers.filter(([name]) => name !== 'content-encoding') },
    body,
  );
}

/** The same answer with another body, and a `content-length` that is true of it. */
export function withBody(incoming: Incoming, body: Buffer): Incoming {
  if (body === incoming.body) return incoming;
  const headers = incoming.headers.map(([name, value]): [string, string] => [
    name,
    name === 'content-length' ? String(body.length) : value,
  ]);
  return { ...incoming, headers, body };
}
