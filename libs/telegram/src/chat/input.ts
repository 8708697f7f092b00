import { clip, Refusal } from '#libs/kernel';
import type { UntrustedSource } from '#libs/plugin-sdk';
import type { Message, RemoteFile } from '../updates/update.js';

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

export function fileOf({ document, audio, video, video_note: videoNote }: Message): RemoteFile | undefined {
  return document ?? audio ?? video ?? videoNote;
}

/** All of a message that is text. Refuses one that has neither words nor an attachment. */
export function wordsOf(message: Message): Input[] {
  const text = textOf(message);
  if (!text && !(message.photo ?? message.voice ?? fileOf(message))) {
    throw new Refusal(
      'invalid',
      'Steward cannot read that kind of message. Send text, a photo, a file or a voice note.',
    );
  }
  const words = withAuthor(text, message);
  if (!message.quote) return [words];
  const quoted = `[The owner quotes this from another message]\n${message.quote.text}`;
  return [words, { text: quoted, untrusted: { kind: 'chat', tool: 'a quoted Telegram message' } }];
}

function textOf({ text, caption, location, entities, caption_entities: ofCaption }: Message): string {
  const place = location && `[A location: latitude ${location.latitude}, longitude ${location.longitude}]`;
  const links = (entities ?? ofCaption ?? []).flatMap(({ url }) => (url ? `[It links to ${url}]` : []));
  return [text ?? caption ?? place ?? '', ...links].join('\n');
}

function withAuthor(text: string, { forward_origin: origin, via_bot: otherBot }: Message): Input {
  if (!origin && !otherBot) return { text };
  return {
    text: `[Forwarded by the owner, and written by someone else]\n${text}`,
    untrusted: { kind: 'chat', tool: origin ? 'a forwarded Telegram message' : 'another Telegram bot' },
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
