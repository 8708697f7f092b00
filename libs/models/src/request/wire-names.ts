import { hash } from 'node:crypto';

const MAX_LENGTH = 64;
const HASH_LENGTH = 10;
const ACCEPTED = /^[A-Za-z_][\w-]{0,63}$/;

/**
 * The name that every provider accepts for a tool. It depends on no other tool, so it is the same after
 * any restart or change of grants. A name whose plain spelling another could share gets a hash.
 */
export function wireNameOf(name: string): string {
  const plain = name.replaceAll('.', '__');
  if (ACCEPTED.test(plain) && plain.replaceAll('__', '.') === name) return plain;
  const readable = plain.replaceAll(/[^\w-]/g, '_').replace(/^(?![A-Za-z_])/, '_');
  return `${readable.slice(0, MAX_LENGTH - HASH_LENGTH - 1)}_${hash('sha256', name).slice(0, HASH_LENGTH)}`;
}

/**
 * Hands out the ids of a transcript's calls, in order. Local servers number each reply's calls from zero
 * or put punctuation in them, and Anthropic refuses both.
 */
export class WireIds {
  private readonly taken = new Set<string>();

  next(id: string): string {
    const isUsable = /^[\w-]{1,64}$/.test(id) && !this.taken.has(id);
    const wireId = isUsable ? id : `call_${hash('sha256', `${this.taken.size} ${id}`).slice(0, 24)}`;
    this.taken.add(wireId);
    return wireId;
  }
}
