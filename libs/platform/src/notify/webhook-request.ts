import { unescape } from 'node:querystring';
import { Refusal } from '#libs/kernel';
import { type OutgoingMessage, type Priority, signedTitle } from '#libs/notifications';

export const WEBHOOK_FORMATS = ['ntfy', 'json'] as const;
export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number];

export interface WebhookTarget {
  format: WebhookFormat;
  url: string;
  token?: string;
}

interface Post {
  headers: Record<string, string>;
  body: string;
}

/** From 4,096 bytes on, ntfy takes a body for an attachment. */
const NTFY_BODY_BYTES = 4_000;
const NTFY_PRIORITIES: Record<Priority, number> = {
  bypass: 5,
  critical: 5,
  urgent: 4,
  high: 4,
  normal: 3,
  low: 2,
};
const NTFY_TOPIC = /\/[\w-]{1,64}$/;

/** A refusal never quotes the address, which is a secret. */
export function checkedTarget(given: WebhookTarget): WebhookTarget {
  const url = URL.parse(given.url.trim());
  const token = given.token?.trim() || undefined;
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:') {
    throw new Refusal('invalid', 'The address must begin with https:// or http://.');
  }
  if (given.format === 'ntfy') {
    url.pathname = url.pathname.replace(/\/$/, '');
    if (!NTFY_TOPIC.test(url.pathname)) {
      throw new Refusal('invalid', 'An ntfy address ends in its topic: up to 64 letters, digits, - and _.');
    }
  }
  if (token && !/^[!-~]+$/.test(token)) {
    throw new Refusal(
      'invalid',
      'The token has a space or a character outside ASCII. Paste the token alone.',
    );
  }
  if (token && (url.username || url.password)) {
    throw new Refusal('invalid', 'Give a token or a password in the address, and not both.');
  }
  return { format: given.format, url: url.href, token };
}

/** `click` is the page of the dashboard that the message leads to. */
export function requestFor(
  target: WebhookTarget,
  message: OutgoingMessage,
  click?: string,
): Post & { url: URL } {
  const { headers, body } = target.format === 'ntfy' ? ntfyPost(message, click) : jsonPost(message, click);
  const url = new URL(target.url);
  if (target.token) headers.authorization = `Bearer ${target.token}`;
  if (url.username || url.password) {
    headers.authorization = `Basic ${base64(`${unescape(url.username)}:${unescape(url.password)}`)}`;
    url.username = '';
    url.password = '';
  }
  return { url, headers, body };
}

function ntfyPost(message: OutgoingMessage, click?: string): Post {
  const { text, ask, priority, isMarkdown } = message;
  const title = signedTitle(message);
  const details = [text, ask].filter(Boolean).join('\n\n');
  const body = clipBytes(details || title, NTFY_BODY_BYTES);
  // ntfy's apps fetch an image unasked, and a model could put what it has read in the address.
  const isSafeMarkdown = isMarkdown && !body.includes('![');
  const headers = {
    'content-type': 'text/plain; charset=utf-8',
    // ntfy shows an empty body as "triggered", so a title that stands alone goes there.
    'x-title': details ? headerText(title) : 'Steward',
    'x-priority': String(NTFY_PRIORITIES[priority]),
    ...(isSafeMarkdown && { 'x-markdown': 'yes' }),
    ...(click && { 'x-click': click }),
  };
  return { headers, body };
}

function jsonPost(message: OutgoingMessage, url?: string): Post {
  const { id, kind, urgency, priority, title, text, isMarkdown, ask, plugin, agentId } = message;
  return {
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ id, kind, urgency, priority, title, text, isMarkdown, ask, url, plugin, agentId }),
  };
}

/** As an encoded word of RFC 2047, unless it is printable ASCII that could not be taken for one. */
function headerText(text: string): string {
  return /^[ -~]*$/.test(text) && !text.includes('=?') ? text : `=?UTF-8?B?${base64(text)}?=`;
}

function base64(text: string): string {
  return Buffer.from(text).toString('base64');
}

function clipBytes(text: string, bytes: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes));
  return read === text.length ? text : `${text.slice(0, read)}…`;
}
