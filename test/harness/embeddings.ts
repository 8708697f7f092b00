import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { atEnd } from './clean-up.js';

/** Texts that match the same pattern mean the same. */
const MEANINGS = [
  /doctor|physician/i,
  /car\b|vehicle/i,
  /coffee|espresso/i,
  /sister|sibling/i,
  /invoice|bill/i,
];
const DIMENSIONS = 64;

interface Body {
  model: string;
  input?: string[];
  content?: GoogleContent;
  requests?: { content: GoogleContent }[];
}

interface GoogleContent {
  parts: { text: string }[];
}

interface Heard {
  path: string;
  model: string;
  texts: string[];
}

/** An embeddings service on loopback, in OpenAI's dialect and in Google's. */
export async function startEmbeddings() {
  const service = {
    url: '',
    requests: [] as Heard[],
    dimensions: DIMENSIONS,
    /** Runs before each answer. A status that it returns is sent in place of the vectors. */
    intercept: (_heard: Heard): number | undefined | Promise<number | undefined> => undefined,
    reset() {
      Object.assign(service, { requests: [], dimensions: DIMENSIONS, intercept: () => undefined });
    },
  };

  async function serve(request: IncomingMessage, response: ServerResponse) {
    const body = (await json(request)) as Body;
    const texts = body.input ?? (body.requests ?? [body]).map(({ content }) => content!.parts[0]!.text);
    const heard = { path: request.url!, model: body.model, texts };
    service.requests.push(heard);
    const status = await service.intercept(heard);
    response.writeHead(status ?? 200, { 'content-type': 'application/json' });
    if (status) return response.end(JSON.stringify({ error: { message: 'No.' } }));
    const vectors = texts.map((text) => vectorOf(text, service.dimensions));
    const answer = body.input
      ? { data: vectors.map((embedding) => ({ embedding })), usage: { prompt_tokens: 10 * texts.length } }
      : { embedding: { values: vectors[0] }, embeddings: vectors.map((values) => ({ values })) };
    return response.end(JSON.stringify(answer));
  }

  const server = createServer((request, response) => void serve(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  service.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  atEnd(async () => {
    server.closeAllConnections();
    await once(server.close(), 'close');
  });
  return service;
}

/** Rows of a Hadamard matrix: at right angles to each other, and different in half of their signs. */
function vectorOf(text: string, dimensions: number) {
  const row = MEANINGS.findIndex((pattern) => pattern.test(text)) + 2;
  return Array.from(
    { length: dimensions },
    (_, column) => (-1) ** (row & column).toString(2).replaceAll('0', '').length,
  );
}
