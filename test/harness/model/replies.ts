export interface ScriptedCall {
  /** The wire name, such as `host__exec`. */
  name: string;
  args: unknown;
  id?: string;
  /** Sent as a Gemini thought signature. */
  signature?: string;
}

export interface Answer {
  kind: 'answer';
  /** One streamed piece each. */
  text: string[];
  calls: ScriptedCall[];
  reasoning?: { text: string; signature: string };
}

export interface RawReply {
  kind: 'raw';
  status: number;
  headers: Record<string, string>;
  body: string;
}

export interface HeldReply {
  kind: 'held';
  reply: Answer | RawReply;
  eventsFirst: number;
  /** Settles when the request has arrived. */
  reached: Promise<void>;
  release(): void;
  /** For the server: reports the arrival, then waits for the release. */
  wait(): Promise<void>;
}

export type Reply = Answer | RawReply | HeldReply;

/** Text, streamed in the pieces given. */
export function says(...text: string[]): Answer {
  return { kind: 'answer', text, calls: [] };
}

export function calls(
  name: string,
  args: unknown = {},
  extras: Pick<ScriptedCall, 'id' | 'signature'> = {},
): Answer {
  return { kind: 'answer', text: [], calls: [{ name, args, ...extras }] };
}

/** Reasoning, to be combined with `together`. The chat dialect has no place for the signature. */
export function thinks(text: string, signature = 'signed'): Answer {
  return { kind: 'answer', text: [], calls: [], reasoning: { text, signature } };
}

/** One reply made of several: `together(says('On it.'), calls('a'), calls('b'))`. */
export function together(...answers: Answer[]): Answer {
  return {
    kind: 'answer',
    text: answers.flatMap((answer) => answer.text),
    calls: answers.flatMap((answer) => answer.calls),
    reasoning: answers.find((answer) => answer.reasoning)?.reasoning,
  };
}

/** Waits for `release()`. With `eventsFirst`, that many events of an answer are sent before the wait. */
export function held(reply: Answer | RawReply, { eventsFirst = 0 } = {}): HeldReply {
  const reached = Promise.withResolvers<void>();
  const released = Promise.withResolvers<void>();
  return {
    kind: 'held',
    reply,
    eventsFirst,
    reached: reached.promise,
    release: released.resolve,
    wait: () => {
      reached.resolve();
      return released.promise;
    },
  };
}

/** An HTTP error, in a shape that every provider's client reads. */
export function status(code: number, message: string, headers: Record<string, string> = {}): RawReply {
  const error = { message, type: 'error', code, status: 'ERROR' };
  return {
    kind: 'raw',
    status: code,
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify({ type: 'error', error }),
  };
}

/** A 200 whose stream is exactly these events. A string is sent as it stands. */
export function events(...data: unknown[]): RawReply {
  return {
    kind: 'raw',
    status: 200,
    headers: { 'content-type': 'text/event-stream' },
    body: data.map(serverSentEvent).join(''),
  };
}

/** One event of a chat completion's stream. */
export function chunk(delta: object, finishReason: string | null = null): object {
  return { object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason: finishReason }] };
}

export function serverSentEvent(data: unknown): string {
  return `data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`;
}
