import { clip, Refusal } from '#libs/kernel';
import type { UntrustedSource } from '#libs/plugin-sdk';
import type { Message } from '../updates/update.js';

/** As many as a message to an agent carries. */
const MAX_IMAGES = 8;
const QUOTE_LENGTH = 6_000;

/** One ingredient of a message to an agent. */
export interface Input {
  text?: string;
  /** For the model to see. */
  imageId?: string;
  /** For the conversation's tools to read. */
  fileId?: string;
  /** The transcript of a voice note. */
  heard?: string;
  untrusted?: UntrustedSource;
}

interface Combined {
  text: string;
  imageIds: string[];
  fileIds: string[];
  heard: string | undefined;
  untrusted: UntrustedSource[];
}

export function wordsOf({ text, caption, location, forward_origin: origin }: Message): Input {
  const place = location && `[A location: latitude ${location.latitude}, longitude ${location.longitude}]`;
  const words = text ?? caption ?? place ?? '';
  if (!origin) return { text: words };
  return {
    text: `[Forwarded by the owner, and written by someone else]\n${words}`,
    untrusted: { kind: 'chat', tool: 'a forwarded Telegram message' },
  };
}

export function quoteOf({ title, text }: { title: string; text: string | null }): Input {
  return {
    text: `[This answers a notification: ${title}]\n${clip(text ?? '', QUOTE_LENGTH)}`,
    untrusted: { kind: 'other', tool: 'a notification' },
  };
}

export function combined(inputs: Input[]): Combined {
  const texts = inputs.flatMap(({ text }) => text?.trim() || []);
  const images = inputs.flatMap(({ imageId }) => imageId ?? []);
  if (texts.length === 0 && images.length === 0) {
    throw new Refusal(
      'invalid',
      'Steward cannot read that kind of message. Send text, a photo, a file or a voice note.',
    );
  }
  const unseen = images.splice(MAX_IMAGES);
  if (unseen.length > 0)
    texts.push(`[More photos came than can be shown. They are in Files: ${unseen.join(', ')}]`);
  return {
    text: texts.join('\n\n'),
    imageIds: images,
    fileIds: [...inputs.flatMap(({ fileId }) => fileId ?? []), ...unseen],
    heard: inputs.find(({ heard }) => heard)?.heard,
    untrusted: inputs.flatMap(({ untrusted }) => untrusted ?? []),
  };
}
