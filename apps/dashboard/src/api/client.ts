import createClient from 'openapi-fetch';
import { setLocked } from './locked';
import type { components, paths } from './schema';

export type Schemas = components['schemas'];

const LOCKED = 423;

export const api = createClient<paths>({ headers: { 'X-Steward-CSRF': '1' } });

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    /** Of a plugin that is refused. */
    readonly faults?: Schemas['FaultDto'][],
  ) {
    super(message);
  }
}

export function isSignedOut(error: unknown): boolean {
  return error instanceof ApiError && error.status === 401;
}

api.use({
  async onResponse({ response }) {
    if (response.ok) return;
    if (response.status === LOCKED) setLocked(true);
    // A proxy's error page is not JSON.
    const body: Partial<ApiError> = await response.json().catch(() => ({}));
    throw new ApiError(
      response.status,
      body.message ?? `The server answered with status ${response.status}.`,
      body.faults,
    );
  },
  onError: () => new Error('Steward cannot be reached. Check that it is running.'),
});

/** The body of a reply. A refusal never gets this far, since the middleware above throws it. */
export async function bodyOf<T>(request: Promise<{ data?: T }>): Promise<T> {
  return (await request).data as T;
}

/** The options of a request whose path has an `{id}`. */
export function byId(id: string): { params: { path: { id: string } } } {
  return { params: { path: { id } } };
}

/** The options of a request whose body is a file. OpenAPI types bytes as a string, so it goes in as the serializer. */
export function bytesOf(file: File): {
  body: string;
  bodySerializer: () => File;
  headers: Record<string, string>;
} {
  return {
    body: file.name,
    bodySerializer: () => file,
    headers: { 'Content-Type': 'application/octet-stream' },
  };
}
