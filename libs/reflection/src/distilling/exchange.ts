import type { UntrustedSource } from '#libs/plugin-sdk';

/** A message of the owner's and the answer to it, both cut to a length. Tool calls are no part of it. */
export interface Exchange {
  messageId: string;
  conversationId: string;
  at: Date;
  said: string;
  answer: string;
  /** Of its whole conversation. */
  untrusted: UntrustedSource[];
}

/** About what the time and the names of the fields add to an exchange. */
const OVERHEAD = 70;

/**
 * The oldest exchanges that fit, and at least one. A stranger's text can sway all that a model writes in one call,
 * so conversations that saw any are never read together with those that saw none.
 */
export function nextBatch(unread: Exchange[], room: number): Exchange[] {
  const isMarked = (exchange: Exchange | undefined): boolean => Boolean(exchange?.untrusted.length);
  const batch: Exchange[] = [];
  let length = 0;
  for (const exchange of unread.filter((one) => isMarked(one) === isMarked(unread[0]))) {
    length += exchange.said.length + exchange.answer.length + OVERHEAD;
    if (length > room && batch.length > 0) break;
    batch.push(exchange);
  }
  return batch;
}

/** A model knows a conversation by its place in this list, from 1. */
export function conversationIdsOf(batch: Exchange[]): string[] {
  return [...new Set(batch.map(({ conversationId }) => conversationId))];
}
