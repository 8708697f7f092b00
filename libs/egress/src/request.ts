import { z } from 'zod';
import { parseInput, VERSION } from '#libs/kernel';

const DEFAULT_MAX_BYTES = 10_000_000;
const MAX_BYTES = 32 * 1024 * 1024;
const DEFAULT_IDLE_TIMEOUT_MS = 30_000;
export const MAX_REQUEST_MS = 300_000;
const MAX_URL_LENGTH = 16_384;
const MAX_HEADERS = 100;
const MAX_HEADER_LENGTH = 16_384;

const TOKEN = /^[\w!#$%&'*+.^`|~-]{1,100}$/;
export const HEADER_VALUE = /^[\t\x20-\x7E\x80-\xFF]*$/;

/** These shape the connection and frame the message. Clients set them out of habit, so they are dropped. */
const TRANSPORT_HEADER =
  /^(connection|content-length|expect|keep-alive|te|trailer|transfer-encoding|upgrade|proxy-.*)$/;

const headerName = z
  .string()
  .regex(TOKEN, "it is not a header's name")
  .refine((name) => name.toLowerCase() !== 'host', 'Host comes from the URL, and cannot be set');

const headers = z
  .record(
    z.string(),
    z.string().max(MAX_HEADER_LENGTH).regex(HEADER_VALUE, 'it holds a character that no header can'),
  )
  .transform((given) => Object.entries(given))
  .pipe(z.array(z.tuple([headerName, z.string()])).max(MAX_HEADERS))
  .transform((entries) => {
    const lowered = entries.map(([name, value]): [string, string] => [name.toLowerCase(), value]);
    const kept = lowered.filter(([name]) => !TRANSPORT_HEADER.test(name));
    return Object.fromEntries([['user-agent', `Steward/${VERSION}`], ...kept]);
  });

/** CONNECT would open a tunnel, and TRACE asks to be sent the request's own secret. */
const method = z
  .string()
  .regex(TOKEN, "it is not a method's name")
  .toUpperCase()
  .refine((name) => !['CONNECT', 'TRACE', 'TRACK'].includes(name), 'CONNECT, TRACE and TRACK are never sent');

const body = z
  .custom<string | Uint8Array>(
    (given) => typeof given === 'string' || ArrayBuffer.isView(given),
    'it must be a string or a Buffer',
  )
  .refine((given) => Buffer.byteLength(given) <= MAX_BYTES, 'it is larger than the limit of 32 MiB');

const auth = z.object({
  secret: z.string().max(200),
  as: z.enum(['header', 'url', 'basic', 'bearer']).default('header'),
  header: headerName
    .refine((name) => !TRANSPORT_HEADER.test(name.toLowerCase()), 'no secret can go in it')
    .optional(),
  username: z.string().max(500).optional(),
});

function cappedAt(most: number, otherwise: number): z.ZodType<number> {
  return z
    .number()
    .min(1)
    .default(otherwise)
    .transform((given) => Math.min(Math.floor(given), most));
}

const request = z.object({
  url: z.string().max(MAX_URL_LENGTH),
  method: method.default('GET'),
  headers: headers.prefault({}),
  body: body.nullish(),
  signal: z.instanceof(AbortSignal).optional(),
  idleTimeoutMs: cappedAt(MAX_REQUEST_MS, DEFAULT_IDLE_TIMEOUT_MS),
  maxBytes: cappedAt(MAX_BYTES, DEFAULT_MAX_BYTES),
  auth: auth.optional(),
});

export type Auth = z.infer<typeof auth>;

/** A request whose address has been admitted. Header names are in lower case. */
export interface Outgoing extends Omit<z.infer<typeof request>, 'url' | 'signal' | 'auth'> {
  url: URL;
}

export function parseRequest(given: unknown): z.infer<typeof request> {
  return parseInput('The request', request, given);
}

export function sizeOf({ body: content }: Pick<Outgoing, 'body'>): number {
  return Buffer.byteLength(content ?? '');
}
