import type { EmbeddingModelV4 } from '@ai-sdk/provider';
import type { Endpoint } from '../accounts/account.js';
import { fetchDirectly } from './fetch-directly.js';

/** Undefined for a provider that makes no embeddings. */
export async function embeddingModelOf(
  endpoint: Endpoint,
  model: string,
): Promise<EmbeddingModelV4 | undefined> {
  const settings = { baseURL: endpoint.baseUrl, apiKey: endpoint.key, fetch: fetchDirectly };
  switch (endpoint.provider) {
    case 'anthropic':
      return undefined;
    case 'openai': {
      const { createOpenAI } = await import('@ai-sdk/openai');
      return createOpenAI(settings).embeddingModel(model);
    }
    case 'google': {
      const { createGoogle } = await import('@ai-sdk/google');
      return createGoogle(settings).embeddingModel(model);
    }
    case 'openai-compatible': {
      const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
      return createOpenAICompatible({ ...settings, name: 'compatible' }).embeddingModel(model);
    }
  }
}
