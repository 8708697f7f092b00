import { Refusal } from '#libs/kernel';
import type { AddressGuard } from './address-guard.js';
import { hostOf } from './host-and-port.js';
import { type Auth, HEADER_VALUE, type Outgoing, sizeOf } from './request.js';

const BASIC_METHODS = ['GET', 'HEAD', 'OPTIONS', 'PROPFIND', 'REPORT', 'PUT', 'DELETE'];
const BASIC_MAX_BODY_BYTES = 256 * 1024;
const BASIC_MAX_ANSWER_BYTES = 10_000_000;

/** A request with a secret in it. */
export interface Sealed {
  outgoing: Outgoing;
  /** The value, and each part or form of it that would be as good as the value to whoever read it. */
  forms: string[];
}

/** One way for a request to carry a secret. */
export interface Carrier {
  kind: 'http.header' | 'http.url' | 'http.basic';
  header?: string;
  insert(value: string): Sealed;
}

/** Throws if the request is outside the limits of the way that it asks for. */
export function carrierOf(outgoing: Outgoing, auth: Auth, guard: AddressGuard): Carrier {
  switch (auth.as) {
    case 'header':
      return inHeader(outgoing, auth);
    case 'url':
      return asAddress(outgoing, auth, guard);
    case 'basic':
      return asPassword(outgoing, auth);
    case 'bearer':
      throw invalid(
        "auth with as: 'bearer' needs host API 1.28, and Steward offers 1.27. Send the token with as: 'header'.",
      );
  }
}

function inHeader(outgoing: Outgoing, { header = 'Authorization' }: Auth): Carrier {
  return {
    kind: 'http.header',
    header,
    insert: (stored) => {
      const value = stored.trim();
      if (!HEADER_VALUE.test(value)) throw new Error('It holds a character that no header can.');
      const withoutScheme = value.replace(/^\w+ +/, '');
      return { outgoing: withHeader(outgoing, header, value), forms: [value, withoutScheme] };
    },
  };
}

function asAddress(outgoing: Outgoing, { header }: Auth, guard: AddressGuard): Carrier {
  if (outgoing.method !== 'GET' || sizeOf(outgoing) > 0 || header !== undefined) {
    throw invalid('A secret address is fetched with GET only, with no body and no auth.header.');
  }
  const host = hostOf(outgoing.url);
  return {
    kind: 'http.url',
    insert: (value) => {
      const stored = URL.parse(value);
      if (stored?.protocol !== 'https:' || hostOf(stored) !== host) {
        throw new Error(`It is not an HTTPS address on ${host}.`);
      }
      const url = guard.admit(value);
      const path = url.pathname + url.search;
      const tokens = path.match(/[\w-]{16,}/g) ?? [];
      return { outgoing: { ...outgoing, url }, forms: [value, url.href, path, ...tokens] };
    },
  };
}

function asPassword(outgoing: Outgoing, { header, username }: Auth): Carrier {
  if (!username || /[:\p{Cc}]/u.test(username) || header !== undefined) {
    throw invalid("auth with as: 'basic' takes a username with no colon in it, and no header.");
  }
  if (!BASIC_METHODS.includes(outgoing.method)) {
    throw invalid(`A password goes only with ${BASIC_METHODS.join(', ')}, and not with ${outgoing.method}.`);
  }
  if (sizeOf(outgoing) > BASIC_MAX_BODY_BYTES) {
    throw new Refusal('too-large', 'A request that carries a password has a body of at most 256 KiB.');
  }
  const capped = { ...outgoing, maxBytes: Math.min(outgoing.maxBytes, BASIC_MAX_ANSWER_BYTES) };
  return {
    kind: 'http.basic',
    insert: (value) => {
      const token = Buffer.from(`${username}:${value}`).toString('base64');
      return {
        outgoing: withHeader(capped, 'authorization', `Basic ${token}`),
        forms: [value, token.replace(/=+$/, '')],
      };
    },
  };
}

function withHeader(outgoing: Outgoing, name: string, value: string): Outgoing {
  return { ...outgoing, headers: { ...outgoing.headers, [name.toLowerCase()]: value } };
}

function invalid(message: string): Refusal {
  return new Refusal('invalid', message);
}
