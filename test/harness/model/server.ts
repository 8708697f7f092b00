import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { chat, type ChatRequest } from './chat.dialect.js';
import type { Dialect } from './dialect.js';
import { type Answer, events, type Reply, serverSentEvent, status } from './replies.js';

type Step<Request> = Reply | ((request: Request) => Reply | Promise<Reply>);

const MODEL = 'scripted';
const KEY = 'sk-scripted-7f3a91c2';

/** A model provider on loopback that answers from a script, and refuses what a real one would. */
export class ModelServer<Request = ChatRequest> {
  /** The body of every completion request, oldest first. */
  readonly requests: Request[] = [];
  /** Why each request that broke the provider's rules was answered with 400. */
  readonly refusals: string[] = [];
  /** The headers of every request, listings included. */
  readonly headers: IncomingHttpHeaders[] = [];
  private readonly queue: Step<Request>[] = [];
  private fallback: Step<Request> = status(400, 'The test has scripted no reply to this request.');
  private callCount = 0;
  private readonly server = createServer((request, response) => {
    this.serve(request, response).catch((error: unknown) => {
      this.refusals.push(String(error));
      response.destroy();
    });
  });

  constructor(private readonly dialect: Dialect<Request>) {}

  /** The base URL of an account. */
  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
  }

  /** The settings that make this server the default account. */
  get env(): Record<'STEWARD_MODEL_URL' | 'STEWARD_MODEL' | 'STEWARD_MODEL_KEY', string> {
    return { STEWARD_MODEL_URL: this.url, STEWARD_MODEL: MODEL, STEWARD_MODEL_KEY: KEY };
  }

  /** Queues one step for each request to come. */
  script(...steps: Step<Request>[]): void {
    this.queue.push(...steps);
  }

  /** Answers whenever the queue is empty. */
  always(step: Step<Request>): void {
    this.fallback = step;
  }

  /** Forgets the queue and what was heard. */
  reset(): void {
    for (const list of [this.queue, this.requests, this.refusals, this.headers]) list.length = 0;
  }

  async listen(): Promise<this> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return this;
  }

  async close(): Promise<void> {
    this.server.closeAllConnections();
    await once(this.server.close(), 'close');
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    this.headers.push(request.headers);
    if (request.method === 'GET') {
      const listing = { data: [{ id: MODEL }], models: [{ name: `models/${MODEL}` }] };
      return void response.setHeader('content-type', 'application/json').end(JSON.stringify(listing));
    }
    const body = (await json(request)) as Request;
    this.requests.push(body);
    const fault = this.dialect.faultIn(body);
    if (fault) this.refusals.push(fault);
    const step = fault ? status(400, fault) : (this.queue.shift() ?? this.fallback);
    await this.send(typeof step === 'function' ? await step(body) : step, response);
  }

  private async send(step: Reply, response: ServerResponse): Promise<void> {
    const reply = step.kind === 'held' ? step.reply : step;
    const head = reply.kind === 'raw' ? reply : events();
    const pieces = reply.kind === 'raw' ? [reply.body] : this.eventsOf(reply);
    response.writeHead(head.status, head.headers);
    if (step.kind === 'held') {
      for (const piece of pieces.splice(0, step.eventsFirst)) response.write(piece);
      await step.wait();
    }
    response.end(pieces.join(''));
  }

  private eventsOf(answer: Answer): string[] {
    const calls = answer.calls.map((call) => ({ ...call, id: call.id ?? `call_${++this.callCount}` }));
    return this.dialect.eventsOf({ ...answer, calls }).map(serverSentEvent);
  }
}

/** An OpenAI-compatible server. For another provider, construct a `ModelServer` with its dialect. */
export function startModelServer(): Promise<ModelServer> {
  return new ModelServer(chat).listen();
}
