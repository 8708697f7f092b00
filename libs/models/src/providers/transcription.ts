import { z } from 'zod';
import type { Endpoint } from '../accounts/account.js';
import { fetchDirectly } from './fetch-directly.js';
import { failureOf } from './http-failure.js';

export interface Recording {
  model: string;
  bytes: Buffer;
  /** Providers tell the format by its extension. */
  filename: string;
}

const answer = z.object({
  text: z.string(),
  usage: z
    .object({ input_tokens: z.int().min(0), output_tokens: z.int().min(0) })
    .optional()
    .catch(undefined),
});

export type Transcript = z.infer<typeof answer>;

/** One request to OpenAI's transcription route, which other servers copy. */
export async function requestTranscript(
  { baseUrl, key }: Endpoint,
  { model, bytes, filename }: Recording,
  signal: AbortSignal,
): Promise<Transcript> {
  const body = new FormData();
  body.set('model', model);
  body.set('response_format', 'json');
  body.set('file', new File([new Uint8Array(bytes)], filename));
  const headers = key ? { authorization: `Bearer ${key}` } : undefined;
  const response = await fetchDirectly(`${baseUrl}/audio/transcriptions`, {
    method: 'POST',
    headers,
    body,
    signal,
  });
  if (!response.ok) throw await failureOf(response);
  const transcript = answer.safeParse(await response.json().catch(() => null)).data;
  if (!transcript) throw new Error('its answer holds no transcript');
  return transcript;
}
