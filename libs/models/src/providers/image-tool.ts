import { z } from 'zod';
import type { CodexImage } from '#libs/plugin-sdk';
import type { Endpoint } from '../accounts/account.js';
import type { TokenCounts } from '../spend/prices.js';
import { fetchDirectly } from './fetch-directly.js';
import { failureOf } from './http-failure.js';

export interface Picture {
  model: string;
  prompt: string;
  references: { bytes: Uint8Array; mime: string }[];
  size?: string;
}

export interface Drawing {
  /** Absent when the model answered in words. */
  image?: CodexImage;
  tokens: TokenCounts;
}

const count = z.int().min(0).catch(0);

const answer = z.object({
  output: z.array(
    z.object({ type: z.string(), result: z.string().nullish(), revised_prompt: z.string().nullish() }),
  ),
  usage: z.object({ input_tokens: count, output_tokens: count }).nullish(),
});

/** One request to OpenAI's Responses API. It is made by hand, because the provider's package drops the revised prompt. */
export async function requestPicture(
  endpoint: Endpoint,
  picture: Picture,
  signal: AbortSignal,
): Promise<Drawing> {
  const response = await fetchDirectly(`${endpoint.baseUrl}/responses`, {
    method: 'POST',
    headers: { authorization: `Bearer ${endpoint.key}`, 'content-type': 'application/json' },
    body: JSON.stringify(bodyOf(picture)),
    signal,
  });
  if (!response.ok) throw await failureOf(response);
  const { output, usage } = answer.parse(await response.json());
  const tokens = {
    input: usage?.input_tokens ?? 0,
    cacheRead: 0,
    cacheWrite: 0,
    output: usage?.output_tokens ?? 0,
  };
  const drawn = output.find(({ type }) => type === 'image_generation_call');
  if (!drawn?.result) return { tokens };
  const bytes = Buffer.from(drawn.result, 'base64');
  return { tokens, image: { bytes, mime: 'image/png', revisedPrompt: drawn.revised_prompt ?? undefined } };
}

function bodyOf({ model, prompt, references, size }: Picture): object {
  const images = references.map(({ bytes, mime }) => ({
    type: 'input_image',
    image_url: `data:${mime};base64,${Buffer.from(bytes).toString('base64')}`,
  }));
  return {
    model,
    store: false,
    input: [{ role: 'user', content: [{ type: 'input_text', text: prompt }, ...images] }],
    tools: [{ type: 'image_generation', output_format: 'png', size }],
    tool_choice: { type: 'image_generation' },
  };
}
