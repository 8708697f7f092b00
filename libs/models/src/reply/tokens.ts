import type { LanguageModelV4CallOptions } from '@ai-sdk/provider';
import type { TokenCounts } from '../spend/prices.js';
import type { Draft } from './draft.js';

const CHARACTERS_PER_TOKEN = 4;
const TOKENS_PER_IMAGE = 1_500;

/** Estimates what the server did not count, so that a silent server or a cut stream cannot escape the cap. */
export function tokensOf({ usage, length }: Draft, sent: LanguageModelV4CallOptions): TokenCounts {
  const input = countOf(usage?.inputTokens.total) || estimateInput(sent);
  const cacheRead = Math.min(countOf(usage?.inputTokens.cacheRead), input);
  return {
    input,
    cacheRead,
    cacheWrite: Math.min(countOf(usage?.inputTokens.cacheWrite), input - cacheRead),
    output: countOf(usage?.outputTokens.total) || Math.ceil(length / CHARACTERS_PER_TOKEN),
  };
}

function countOf(reported = 0): number {
  return Number.isSafeInteger(reported) && reported > 0 ? reported : 0;
}

function estimateInput({ prompt, tools }: LanguageModelV4CallOptions): number {
  let imageCount = 0;
  const text = JSON.stringify([prompt, tools], (_key, value: { mediaType?: string } | null) => {
    if (!value?.mediaType) return value;
    imageCount++;
    return undefined;
  });
  return Math.ceil(text.length / CHARACTERS_PER_TOKEN) + imageCount * TOKENS_PER_IMAGE;
}
