import { z } from 'zod';
import { Refusal } from '#libs/kernel';
import type { EarlierMessage } from '#libs/runs';
import type { ChatMessageDto } from './openai.dto.js';

const DATA_URL = /^data:image\/[\w.+-]+;base64,/;
const ROLE_OF = {
  system: 'notice',
  developer: 'notice',
  user: 'user',
  assistant: 'assistant',
  tool: undefined,
} as const;

const part = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('image_url'), image_url: z.object({ url: z.string() }) }),
]);

export interface ChatTurn {
  text: string;
  images: Buffer[];
  history: EarlierMessage[];
}

/** The last message is the owner's turn. The rest is history, of which only the text is kept. */
export function chatTurnOf(messages: ChatMessageDto[]): ChatTurn {
  const latest = messages.at(-1);
  if (latest?.role !== 'user') throw new Refusal('invalid', 'The last message must have the role user.');
  const history = messages.slice(0, -1).flatMap(({ role, content }) => {
    const text = textOf(content);
    return ROLE_OF[role] && text ? [{ role: ROLE_OF[role], text }] : [];
  });
  const images = partsOf(latest.content).flatMap((given) =>
    given.type === 'image_url' ? [bytesOf(given.image_url.url)] : [],
  );
  return { text: textOf(latest.content), images, history };
}

function textOf(content: unknown): string {
  return partsOf(content)
    .flatMap((given) => (given.type === 'text' ? given.text : []))
    .join('\n');
}

function partsOf(content: unknown): z.infer<typeof part>[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  const parts = z.array(part).safeParse(content ?? []);
  if (!parts.success)
    throw new Refusal('invalid', "A message's content must be text, or a list of text and image_url parts.");
  return parts.data;
}

function bytesOf(url: string): Buffer {
  if (!DATA_URL.test(url))
    throw new Refusal('invalid', 'Send an image as a base64 data URL. Steward does not fetch addresses.');
  return Buffer.from(url.replace(DATA_URL, ''), 'base64');
}
