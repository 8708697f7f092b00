import { hash, randomBytes } from 'node:crypto';

/** The prefix lets a secret scanner, or a person, tell what a stray one is. */
export function newSecret(): string {
  return `stw_${randomBytes(32).toString('base64url')}`;
}

/** The secrets are 256 random bits, so a slow hash would add nothing. */
export function digestOf(secret: string): string {
  return hash('sha256', secret);
}
