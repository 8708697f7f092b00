import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';

const SCANNED_BYTES = 64 * 1024;
const LIMIT_MS = 5_000;
const MAX_LISTED = 20;
const FROM_THE_ROOT = /\b(?:src|href)\s*=\s*["'](\/(?!\/)[^"']{0,300})/gi;

export interface AssetCheck {
  /** Whether anything serves the preview. */
  ok: boolean;
  /** What its first page asks for from the root of the host, which a prefix breaks. */
  absoluteAssets: string[];
}

export async function checkAssets(port: number | undefined, prefix: string): Promise<AssetCheck> {
  const html = port === undefined ? undefined : await firstPage(port, prefix).catch(() => undefined);
  const paths = Array.from(html?.matchAll(FROM_THE_ROOT) ?? [], ([, path = '']) => path);
  const outside = new Set(paths.filter((path) => !`${path}/`.startsWith(`${prefix}/`)));
  return { ok: html !== undefined, absoluteAssets: [...outside].slice(0, MAX_LISTED) };
}

/** Empty when the app answers with something other than HTML. */
async function firstPage(port: number, prefix: string): Promise<string> {
  const headers = { accept: 'text/html', 'x-forwarded-prefix': prefix };
  const request = get({
    host: '127.0.0.1',
    port,
    headers,
    agent: false,
    signal: AbortSignal.timeout(LIMIT_MS),
  });
  const [response] = (await once(request, 'response')) as [IncomingMessage];
  request.on('error', (error) => response.destroy(error));
  let html = '';
  if (response.headers['content-type']?.includes('text/html')) {
    for await (const chunk of response.setEncoding('utf8')) {
      html += chunk;
      if (html.length >= SCANNED_BYTES) break;
    }
  }
  response.destroy();
  return html.slice(0, SCANNED_BYTES);
}
