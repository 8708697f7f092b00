import { errorOf, fieldsOf } from './errors.js';
import { FrameReader, frameToBytes, ProtocolError } from './frames.js';
import { decode, encode, isPlain } from './values.js';

/** How many requests of the other side may be unanswered at once. */
export const MAX_OPEN_REQUESTS = 1_024;

/** What those requests may weigh together. Text counts several times over, for what it parses into. */
const MAX_OPEN_BYTES = 384 * 1024 * 1024;
const TEXT_WEIGHT = 8;

/** The other side did the work, and could not send its answer. It becomes a plain error if it is passed on. */
export class UnsendableAnswer extends Error {}

export interface Handlers {
  request(method: string, body: unknown, signal: AbortSignal): Promise<unknown>;
  notice(method: string, body: unknown): void;
}

interface Message {
  kind: 'request' | 'notice' | 'answer' | 'fault' | 'unsendable' | 'abort';
  id?: number;
  method?: string;
  body?: unknown;
}

/** One end of a two-way conversation over a byte stream. Either end can ask, answer and abort. */
export class Peer {
  private readonly reader = new FrameReader();
  private readonly asked = new Map<number, PromiseWithResolvers<unknown>>();
  private readonly answering = new Map<number, AbortController>();
  private lastId = 0;
  private openBytes = 0;
  private ending: Error | undefined;

  constructor(
    private readonly write: (bytes: Buffer) => void,
    private readonly handlers: Handlers,
  ) {}

  /** An abort is passed on, and the promise still waits for the other side's answer. */
  async request(method: string, body: unknown, signal?: AbortSignal): Promise<unknown> {
    if (this.ending) throw this.ending;
    signal?.throwIfAborted();
    const id = ++this.lastId;
    const answer = Promise.withResolvers<unknown>();
    const abort = (): void => this.send({ kind: 'abort', id, body: fieldsOf(signal?.reason) });
    this.asked.set(id, answer);
    signal?.addEventListener('abort', abort);
    try {
      this.send({ kind: 'request', id, method, body });
      return await answer.promise;
    } finally {
      this.asked.delete(id);
      signal?.removeEventListener('abort', abort);
    }
  }

  notify(method: string, body: unknown): void {
    this.send({ kind: 'notice', method, body });
  }

  /** Throws when the other side broke the protocol. Nothing more of that stream can be read. */
  receive(chunk: Buffer): void {
    for (const frame of this.reader.read(chunk)) {
      if (this.ending) return;
      this.take(decode(frame), frame.text.length * TEXT_WEIGHT + frame.binary.length);
    }
  }

  /** Rejects what was asked, and aborts what is being answered. */
  end(reason: Error): void {
    this.ending ??= reason;
    for (const answer of this.asked.values()) answer.reject(reason);
    for (const work of this.answering.values()) work.abort(reason);
  }

  private take(message: unknown, weight: number): void {
    const { kind, id, method, body } = isPlain(message) ? message : {};
    if (kind === 'notice' && typeof method === 'string') return this.handlers.notice(method, body);
    if (typeof id === 'number') {
      if (kind === 'request' && typeof method === 'string') return this.accept(id, method, body, weight);
      if (kind === 'abort') return this.answering.get(id)?.abort(errorOf(body));
      const answer = this.asked.get(id);
      if (kind === 'answer' && answer) return answer.resolve(body);
      if (kind === 'fault' && answer) return answer.reject(errorOf(body));
      if (kind === 'unsendable' && answer) return answer.reject(new UnsendableAnswer(errorOf(body).message));
    }
    throw new ProtocolError('It sent a message that the protocol does not have');
  }

  private accept(id: number, method: string, body: unknown, weight: number): void {
    if (this.answering.has(id)) throw new ProtocolError('It sent two requests under one number');
    if (this.answering.size >= MAX_OPEN_REQUESTS) {
      throw new ProtocolError(`It had more than ${MAX_OPEN_REQUESTS} requests open at once`);
    }
    this.openBytes += weight;
    if (this.openBytes > MAX_OPEN_BYTES) throw new ProtocolError('It had too much data in its open requests');
    const work = new AbortController();
    this.answering.set(id, work);
    void Promise.try(() => this.handlers.request(method, body, work.signal))
      .then(
        (value) => this.answer(id, value),
        (error: unknown) => this.send({ kind: 'fault', id, body: fieldsOf(error) }),
      )
      .finally(() => {
        this.answering.delete(id);
        this.openBytes -= weight;
      });
  }

  private answer(id: number, body: unknown): void {
    try {
      this.send({ kind: 'answer', id, body });
    } catch (error) {
      this.send({ kind: 'unsendable', id, body: fieldsOf(error) });
    }
  }

  private send(message: Message): void {
    if (!this.ending) this.write(frameToBytes(encode(message)));
  }
}
