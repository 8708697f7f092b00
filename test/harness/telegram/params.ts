import type { IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import type { Params } from './chats.js';

/** The parameters of a request, from JSON or from a form with one file. */
export async function paramsOf(request: IncomingMessage): Promise<Params> {
  const body = await buffer(request);
  const boundary = /boundary=(.+)/.exec(request.headers['content-type'] ?? '')?.[1];
  if (!boundary) return JSON.parse(body.toString() || '{}');

  // Response.formData() refuses the unquoted file names that Telegram accepts.
  const params: Params = {};
  for (const part of body.toString('latin1').split(`--${boundary}`).slice(1, -1)) {
    const headEnd = part.indexOf('\r\n\r\n');
    const head = Buffer.from(part.slice(0, headEnd), 'latin1').toString();
    const bytes = Buffer.from(part.slice(headEnd + 4, -2), 'latin1');
    const name = /filename="?([^"\r;]+)/.exec(head)?.[1];
    if (name) params.upload = { name, bytes };
    else params[/name="([^"]+)"/.exec(head)![1]!] = bytes.toString();
  }
  return params;
}
