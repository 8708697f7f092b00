import type { MetadataExtractor } from '@ai-sdk/openai-compatible';
import type { JSONObject, SharedV4ProviderMetadata } from '@ai-sdk/provider';

interface Chunk {
  choices?: { delta?: { reasoning_details?: unknown } }[];
}

/**
 * OpenRouter carries the signed reasoning of Claude and Gemini in `reasoning_details`, and wants it back
 * on the message. The client copies whatever stands under `openaiCompatible` to a message as it is.
 */
export const reasoningDetails: MetadataExtractor = {
  extractMetadata: async () => undefined,

  createStreamExtractor() {
    const details: JSONObject[] = [];
    return {
      processChunk(chunk: Chunk): void {
        const pieces = chunk.choices?.[0]?.delta?.reasoning_details;
        if (Array.isArray(pieces)) for (const piece of pieces) append(details, piece);
      },
      buildMetadata(): SharedV4ProviderMetadata | undefined {
        return details.length > 0 ? { openaiCompatible: { reasoning_details: details } } : undefined;
      },
    };
  },
};

/** Readable reasoning arrives in pieces, and its signature, which comes last, covers all of them. */
function append(details: JSONObject[], piece: JSONObject): void {
  const last = details.at(-1);
  const field = piece.type === 'reasoning.summary' ? 'summary' : 'text';
  const [before, more] = [last?.[field], piece[field] ?? ''];
  const isSameBlock = last && last.type === piece.type && last.index === piece.index && !last.signature;
  if (isSameBlock && typeof before === 'string' && typeof more === 'string') {
    Object.assign(last, piece, { [field]: before + more });
  } else {
    details.push(piece);
  }
}
