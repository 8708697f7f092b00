import { createParser } from 'eventsource-parser';
import { fetchDirectly } from './fetch-directly.js';

interface Chunk {
  error?: unknown;
  choices?: {
    finish_reason?: string | null;
    delta?: { tool_calls?: { function?: { arguments?: unknown } }[] };
  }[];
}

const MAX_EVENT_LENGTH = 8 * 1024 * 1024;
const DONE = '[DONE]';
const UNSTATED_FINISH = JSON.stringify({ choices: [{ delta: {}, finish_reason: 'unstated' }] });

/** Compatible servers bend OpenAI's stream in ways that its client refuses. This straightens them. */
export async function fetchWithRepairs(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  const response = await fetchDirectly(url, init);
  if (!response.ok || !response.body) return response;
  return new Response(response.body.pipeThrough(repairs()), response);
}

function repairs(): TransformStream<Uint8Array, Uint8Array> {
  const decoder = new TextDecoder();
  const events: string[] = [];
  let hasFinished = false;
  const parser = createParser({
    maxBufferSize: MAX_EVENT_LENGTH,
    onEvent: ({ data }) => {
      if (data === DONE) return void events.push(...(hasFinished ? [] : [UNSTATED_FINISH]), DONE);
      if (!data) return;
      const chunk: Chunk = JSON.parse(data);
      hasFinished ||= Boolean(chunk.choices?.[0]?.finish_reason);
      events.push(JSON.stringify(repaired(chunk)));
    },
  });
  const feed = (text: string, controller: TransformStreamDefaultController<Uint8Array>): void => {
    parser.feed(text);
    const written = events.splice(0).map((data) => `data: ${data}\n\n`);
    if (written.length > 0) controller.enqueue(Buffer.from(written.join('')));
  };
  return new TransformStream({
    transform: (bytes, controller) => feed(decoder.decode(bytes, { stream: true }), controller),
    // Some servers leave out the blank line that ends the last event.
    flush: (controller) => feed('\n\n', controller),
  });
}

function repaired(chunk: Chunk): Chunk {
  const { error, choices, ...rest } = chunk;
  if (error) return { error: typeof error === 'string' ? { message: error } : error };
  for (const { function: called } of choices?.[0]?.delta?.tool_calls ?? []) {
    if (called?.arguments && typeof called.arguments === 'object') {
      called.arguments = JSON.stringify(called.arguments);
    }
  }
  return { ...rest, choices: choices ?? [] };
}
