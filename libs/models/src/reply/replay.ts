import type { SharedV4ProviderMetadata } from '@ai-sdk/provider';
import { z } from 'zod';
import { hashOf, type Json } from '#libs/kernel';
import type { Endpoint } from '../accounts/account.js';

const block = z.object({
  /** A `message` block holds what belongs to the reply as a whole. */
  type: z.enum(['reasoning', 'text', 'call', 'message']),
  /** For a call, nothing: its name and arguments are stored with the reply. */
  text: z.string(),
  /** Signatures and the like, by provider, as its client gave them. */
  metadata: z.record(z.string(), z.record(z.string(), z.json().optional())).optional(),
});

const replay = z.object({ origin: z.string(), blocks: z.array(block) });

/** One part of a reply. Their order is signed too, so it is kept. */
export type Block = Omit<z.infer<typeof block>, 'metadata'> & { metadata?: SharedV4ProviderMetadata };

/** Names the model that wrote a reply. Another would refuse its signatures. */
export function originOf({ provider, baseUrl }: Endpoint, model: string): string {
  return hashOf([provider, baseUrl, model]).slice(0, 16);
}

/** Null when the text and the calls say it all. */
export function replayOf(blocks: Block[], origin: string): z.infer<typeof replay> | null {
  const isNeeded = blocks.some(({ type, metadata }) => type === 'reasoning' || metadata);
  return isNeeded ? replay.parse({ origin, blocks }) : null;
}

export function blocksToReplay(stored: Json, origin: string): Block[] | undefined {
  if (stored === null) return undefined;
  const { data } = replay.safeParse(stored);
  return data?.origin === origin ? data.blocks : undefined;
}
