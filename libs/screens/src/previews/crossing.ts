import type { IncomingHttpHeaders } from 'node:http';

/* What crosses between the owner's browser and a previewed app. */

export const PASS_COOKIE = 'steward_preview';

/** Cookies ignore ports, so the dashboard's session arrives here too, and an app could set one in its place. */
const OWN_COOKIE = /^[\s=]*steward_/i;

const HOP_BY_HOP = [
  'connection',
  'keep-alive',
  'proxy-authenticate',
  'proxy-authorization',
  'proxy-connection',
  'te',
  'trailer',
  'upgrade',
];
const CREDENTIALS = ['authorization', 'x-steward-csrf'];
/** Without these the app could not tell where a body ends, so `Connection` may not name them. */
const FRAMING = new Set(['content-length', 'transfer-encoding']);

export function headersUp(headers: IncomingHttpHeaders, prefix: string): IncomingHttpHeaders {
  const { cookie = '', ...others } = without(headers, CREDENTIALS);
  const theirs = cookie.split(/;\s*/).filter((pair) => pair && !OWN_COOKIE.test(pair));
  return { ...others, ...(theirs.length > 0 && { cookie: theirs.join('; ') }), 'x-forwarded-prefix': prefix };
}

export function headersDown(
  headers: IncomingHttpHeaders,
  prefix: string,
  dashboards: string[],
): IncomingHttpHeaders {
  const cookies = (headers['set-cookie'] ?? []).filter((cookie) => !OWN_COOKIE.test(cookie));
  const { location } = headers;
  return {
    'content-security-policy': `frame-ancestors ${dashboards.join(' ')}`,
    // The first would sign the owner out, and the second would let the app answer for every other preview.
    ...without(headers, ['clear-site-data', 'service-worker-allowed']),
    ...(location && /^\/(?![/\\])/.test(location) && { location: within(prefix, location) }),
    'set-cookie': cookies.map((cookie) => scoped(cookie, prefix)),
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
  };
}

/** Each side's upgrade is between it and the proxy, so it is said again. */
export function upgrading(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return { ...headers, connection: 'Upgrade', upgrade: 'websocket' };
}

function without(headers: IncomingHttpHeaders, names: string[]): IncomingHttpHeaders {
  const nominated = (headers.connection ?? '').toLowerCase().split(/\s*,\s*/);
  const dropped = new Set([...HOP_BY_HOP, ...names, ...nominated]).difference(FRAMING);
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !dropped.has(name)));
}

function scoped(cookie: string, prefix: string): string {
  const [pair, ...attributes] = cookie.split(/;\s*/);
  const asked = attributes.map((attribute) => /^path\s*=\s*(\/.*)/i.exec(attribute)?.[1]).findLast(Boolean);
  const kept = attributes.filter((attribute) => !/^(path|domain)\s*(=|$)/i.test(attribute));
  return [pair, ...kept, `Path=${asked && asked !== '/' ? within(prefix, asked) : prefix}`].join('; ');
}

function within(prefix: string, path: string): string {
  return `${path}/`.startsWith(`${prefix}/`) ? path : prefix + path;
}
