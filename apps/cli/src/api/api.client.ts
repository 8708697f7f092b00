import { Injectable } from '@nestjs/common';
import { loadConfig, type Page } from '#libs/kernel';
import { Failure } from '../failure.js';
import { locateServer } from './locate-server.js';
import { type Query, withQuery } from './route.js';

const PAGE_SIZE = 200;
const UNAUTHORIZED = 401;

interface Request {
  method?: string;
  /** Bytes are sent as they are, and anything else as JSON. */
  body?: object;
  signal?: AbortSignal;
}

/** The running server's API. It finds the server anew for each request, since a restart may move it. */
@Injectable()
export class ApiClient {
  get<Reply>(path: string, query: Query = {}): Promise<Reply> {
    return this.json(withQuery(path, query), {});
  }

  post<Reply>(path: string, body: object = {}): Promise<Reply> {
    return this.json(path, { method: 'POST', body });
  }

  put<Reply>(path: string, body: object): Promise<Reply> {
    return this.json(path, { method: 'PUT', body });
  }

  patch<Reply>(path: string, body: object): Promise<Reply> {
    return this.json(path, { method: 'PATCH', body });
  }

  async delete(path: string): Promise<void> {
    await this.request(path, { method: 'DELETE' });
  }

  /** Up to `limit` items of a paged list, over as many pages as that takes. */
  async list<Item>(path: string, query: Query = {}, limit = Infinity): Promise<Page<Item>> {
    const items: Item[] = [];
    let cursor: string | undefined;
    do {
      const size = Math.min(PAGE_SIZE, limit - items.length);
      const page: Page<Item> = await this.get(path, { ...query, cursor, limit: size });
      items.push(...page.items);
      cursor = page.next ?? undefined;
    } while (cursor && items.length < limit);
    return { items, next: cursor ?? null };
  }

  async request(path: string, { method, body, signal }: Request): Promise<Response> {
    const { url, token } = await locateServer(loadConfig());
    const isBytes = body instanceof Blob;
    const response = await fetch(url + path, {
      method,
      signal,
      redirect: 'error',
      headers: {
        authorization: `Bearer ${token}`,
        'content-type': isBytes ? 'application/octet-stream' : 'application/json',
      },
      body: isBytes ? body : JSON.stringify(body),
    }).catch(() => {
      throw new Failure('unreachable', `Steward does not answer at ${url}. Start it with: steward serve`);
    });
    if (!response.ok) throw await refusalOf(url, response);
    return response;
  }

  private async json<Reply>(path: string, request: Request): Promise<Reply> {
    const response = await this.request(path, request);
    const text = await response.text().catch(() => {
      throw new Failure('unreachable', 'Steward stopped in the middle of its reply.');
    });
    return JSON.parse(text || 'null');
  }
}

async function refusalOf(url: string, response: Response): Promise<Failure> {
  if (response.status === UNAUTHORIZED) {
    return new Failure(
      'set-up',
      `The server at ${url} refused the token. Give this command the STEWARD_HOME and STEWARD_TOKEN that it has.`,
    );
  }
  const { message, faults } = (await response.json().catch(() => ({}))) as Partial<Failure>;
  return new Failure(
    'refused',
    message ?? `The server at ${url} answered with status ${response.status}.`,
    faults,
  );
}
