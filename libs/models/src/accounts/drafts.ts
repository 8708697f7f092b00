import { Refusal } from '#libs/kernel';
import type { Endpoint, Price } from './account.js';
import { type PresetId, PRESETS } from './presets.js';

export interface EndpointDraft {
  preset: PresetId;
  baseUrl?: string;
  key?: string;
}

export interface AccountDraft extends EndpointDraft {
  /** The preset's id unless given. */
  name?: string;
  model: string;
  price?: Price | null;
  isDefault?: boolean;
}

/** What is left out stays as it is. Null removes the key or the price. */
export interface AccountChanges {
  baseUrl?: string;
  key?: string | null;
  model?: string;
  price?: Price | null;
}

export function endpointOf(draft: EndpointDraft): Endpoint {
  const { label, provider, baseUrl, needsKey } = PRESETS[draft.preset];
  const address = draft.baseUrl || baseUrl;
  const key = keyOf(draft.key);
  if (!address) throw new Refusal('invalid', "Give the server's address, such as http://127.0.0.1:8000/v1.");
  if (needsKey && !key) throw new Refusal('invalid', `${label} needs an API key.`);
  return { provider, baseUrl: baseUrlOf(address), key };
}

/** The address is shown and logged, so it may hold nothing that could be a credential. */
export function baseUrlOf(address: string): string {
  const url = URL.parse(address.trim());
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new Refusal('invalid', 'The address must be a URL that starts with http:// or https://.');
  }
  if (url.username || url.password || url.search || url.hash) {
    throw new Refusal('invalid', 'The address may hold no user, password, ? or #. Give the key on its own.');
  }
  const path = url.pathname.split('/').filter(Boolean).join('/');
  return path ? `${url.origin}/${path}`.replace(/\/chat\/completions$/, '') : url.origin;
}

/** A pasted key often brings a line break with it. A blank one is no key. */
export function keyOf(pasted: string | null | undefined): string | undefined {
  const key = pasted?.trim();
  if (key && !/^[!-~]+$/.test(key)) {
    throw new Refusal('invalid', 'The key holds a space or a character that no API key has. Copy it again.');
  }
  return key || undefined;
}
