import { describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import { BlockedError } from '#libs/plugin-sdk';
import { FrameReader, frameToBytes, ProtocolError } from './frames.js';
import { type Handlers, MAX_OPEN_REQUESTS, Peer } from './peer.js';
import { decode, encode } from './values.js';

const SEEDED = { seed: 20_270_103, numRuns: 400 };

const bytes = (maxLength: number) => fc.uint8Array({ maxLength }).map((array) => Buffer.from(array));
const key = fc.oneof(fc.string(), fc.constantFrom('$', 'value', '__proto__', 'constructor'));

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.boolean(),
      fc.integer(),
      fc.bigInt(),
      fc.date({ noInvalidDate: true }),
    ),
    fc.constantFrom(null, undefined, NaN, -Infinity, 0.1, 'bytes', 'date'),
    bytes(40),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.array(fc.tuple(key, tie('value')), { maxLength: 4 }).map(Object.fromEntries),
  ),
}));

function inChunks(stream: Buffer, sizes: number[]) {
  const chunks: Buffer[] = [];
  for (let at = 0; at < stream.length; at += chunks.at(-1)!.length) {
    chunks.push(stream.subarray(at, at + sizes[chunks.length % sizes.length]));
  }
  return chunks;
}

const sizes = fc.array(fc.integer({ min: 1, max: 64 }), { minLength: 1 });
const wire = (message: unknown) => frameToBytes(encode(message));
const quiet: Handlers = { request: () => new Promise(() => {}), notice: () => {} };

/** Anything else that was thrown would be a defect of the reader, and fails the test. */
function survives(chunks: Buffer[]) {
  const peer = new Peer(() => {}, quiet);
  try {
    for (const chunk of chunks) peer.receive(chunk);
  } catch (error) {
    if (!(error instanceof ProtocolError)) throw error;
  }
  expect(Object.keys(Object.prototype)).toEqual([]);
}

describe('the frame reader', () => {
  it('gives back every value, however the stream is cut', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(value, { maxLength: 5 }), sizes, async (values, cuts) => {
        const reader = new FrameReader();
        const frames = inChunks(Buffer.concat(values.map(wire)), cuts).flatMap((chunk) => [
          ...reader.read(chunk),
        ]);
        expect(frames.map(decode)).toEqual(values);
      }),
      SEEDED,
    );
  });

  it('answers a damaged stream with a ProtocolError, or not at all', async () => {
    const message = value.map((body) => wire({ kind: 'notice', method: 'log', body }));
    const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(fc.array(message, { minLength: 1 }), damage, sizes, async (messages, flips, cuts) => {
        const stream = Buffer.concat(messages);
        for (const [at, byte] of flips) stream[at % stream.length] = byte;
        survives(inChunks(stream, cuts));
      }),
      SEEDED,
    );
  });

  it('does the same for whole frames that hold anything', async () => {
    const tagged = fc.record({
      $: fc.constantFrom('bytes', 'object', 'bigint', 'date', 7),
      value: fc.jsonValue(),
    });
    const kind = fc.constantFrom('request', 'notice', 'answer', 'fault', 'abort');
    const message = fc.record({ kind, id: fc.jsonValue(), method: fc.jsonValue(), body: tagged });
    const text = fc.oneof(
      fc.json(),
      fc.string({ minLength: 1 }),
      message.map((sent) => JSON.stringify(sent)),
    );
    await fc.assert(
      fc.asyncProperty(text, bytes(16), async (sent, binary) => {
        survives([frameToBytes({ text: Buffer.from(sent), binary })]);
      }),
      SEEDED,
    );
  });

  it.each([
    ['text', Buffer.from('hello, host\n')],
    ['a huge length', Buffer.from([0, 0, 0, 2, 255, 255, 255, 255])],
    [
      'deep nesting',
      frameToBytes({ text: Buffer.from('['.repeat(1e5) + ']'.repeat(1e5)), binary: Buffer.of() }),
    ],
    ['an answer to nothing', wire({ kind: 'answer', id: 1 })],
    [
      'too many open requests',
      Buffer.concat(
        Array.from({ length: MAX_OPEN_REQUESTS + 1 }, (_, id) => wire({ kind: 'request', id, method: 'x' })),
      ),
    ],
  ])('refuses %s', (_name, chunk) => {
    expect(() => new Peer(() => {}, quiet).receive(chunk)).toThrow(ProtocolError);
  });
});

describe('two peers', () => {
  function connect(request: Handlers['request']) {
    const near: Peer = new Peer((chunk) => far.receive(chunk), quiet);
    const far: Peer = new Peer((chunk) => near.receive(chunk), { ...quiet, request });
    return near;
  }

  it("keep an error's class, code and reason", async () => {
    const asked = connect(() => Promise.reject(new BlockedError('port', 'Not that port.'))).request(
      'x',
      null,
    );
    await expect(asked).rejects.toBeInstanceOf(BlockedError);
    await expect(asked).rejects.toMatchObject({ reason: 'port', code: 'blocked-destination' });
  });

  it('pass an abort on, with its reason', async () => {
    const controller = new AbortController();
    const near = connect(
      (_method, _body, signal) =>
        new Promise((resolve) => (signal.onabort = () => resolve(signal.reason.name))),
    );
    const asked = near.request('x', null, controller.signal);
    controller.abort(new DOMException('Too slow.', 'TimeoutError'));
    expect(await asked).toBe('TimeoutError');
  });
});
