import type { StoredFile } from '#libs/files';
import { type OutgoingMessage, signedTitle } from '#libs/notifications';
import { MEBIBYTE } from '../bot-api/download.js';
import { fromMarkdown } from '../text/markdown.js';
import { bold, linked, paragraphs, plain, type RichText } from '../text/rich-text.js';

const MAX_PHOTO_BYTES = 10 * MEBIBYTE;
const PHOTO_TYPES = ['image/png', 'image/jpeg', 'image/webp'];
const MUSIC_TYPES = ['audio/mpeg', 'audio/mp4', 'audio/x-m4a'];

/** A reply is only its words. Anything else comes unasked, and so says what it is and where to look. */
export async function layoutOf(message: OutgoingMessage): Promise<RichText> {
  const { kind, text = '', isMarkdown, ask, link } = message;
  const words = isMarkdown ? await fromMarkdown(text) : plain(text);
  if (kind === 'reply') return words;
  const way = link?.url ? linked(plain(link.label ?? 'Open in Steward'), link.url) : plain('');
  return paragraphs(bold(signedTitle(message)), words, plain(ask ?? ''), way);
}

export function mediumOf({ mime, sizeBytes }: StoredFile): 'sendPhoto' | 'sendAudio' | 'sendDocument' {
  if (PHOTO_TYPES.includes(mime) && sizeBytes <= MAX_PHOTO_BYTES) return 'sendPhoto';
  return MUSIC_TYPES.includes(mime) ? 'sendAudio' : 'sendDocument';
}

/** grammy writes the name into a header unquoted. */
export function uploadNameOf({ filename }: StoredFile): string | undefined {
  return filename?.replaceAll(/[";]/g, '_');
}
