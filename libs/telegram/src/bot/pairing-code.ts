import { randomInt } from 'node:crypto';
import type { Bot } from './bot.entity.js';

/** Without I, O, 0 and 1, which are mistaken for each other. */
const ALPHABET = 'ABCDEFGHJKLMNPQRSTUVWXYZ23456789';
const LENGTH = 8;
const ATTEMPT = new RegExp(`^(?:/START\\s+)?([${ALPHABET}]{${LENGTH}})$`);

export function newCode(): string {
  return Array.from({ length: LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
}

/** The code that a message offers, alone or after /start, in either case. */
export function codeIn(text: string): string | undefined {
  return ATTEMPT.exec(text.trim().toUpperCase())?.[1];
}

export function isCodeOpen({ codeExpiresAt, codeTriesLeft }: Bot, now: Date): boolean {
  return codeExpiresAt !== null && codeExpiresAt > now && codeTriesLeft > 0;
}
