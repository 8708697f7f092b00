import { clip } from '#libs/kernel';
import type { FileKind } from '#libs/plugin-sdk';

export const MAX_FILE_MEBIBYTES = 25;
export const MAX_FILENAME_LENGTH = 255;
export const MAX_CAPTION_LENGTH = 2_000;
export const FILE_KINDS = ['image', 'audio', 'document', 'other'] as const satisfies FileKind[];

/** What every provider reads and every browser draws. None of them can carry a script. */
export const PLAIN_IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];

const DOCUMENT_TYPES = [
  /^text\//,
  /^application\/(pdf|rtf|msword|json|xml|.+\+json|.+\+xml)$/,
  /^application\/vnd\.(ms-(excel|powerpoint|word)|openxmlformats-officedocument|oasis\.opendocument)/,
];

/** Control characters, and those that reverse the text after them and so disguise an extension. */
const UNSEEN = /[\p{Cc}\p{Bidi_Control}]/gu;

export function kindOf(mime: string): FileKind {
  if (mime.startsWith('image/')) return 'image';
  if (mime.startsWith('audio/')) return 'audio';
  return DOCUMENT_TYPES.some((type) => type.test(mime)) ? 'document' : 'other';
}

/** A name that is safe to show and to save under, or null when nothing of it is left. */
export function plainFilename(given: string): string | null {
  const lastPart = given.split(/[/\\]/).at(-1) ?? '';
  const name = lastPart.toWellFormed().normalize('NFC').replaceAll(UNSEEN, '').trim();
  return /^\.*$/.test(name) ? null : clip(name, MAX_FILENAME_LENGTH);
}

export function versionedName({ base, ext }: { base: string; ext: string }, version: number): string | null {
  const stem = version === 1 ? base : `${base} (v${version})`;
  return plainFilename(ext ? `${stem}.${ext.replace(/^\./, '')}` : stem);
}

/** The bytes decide where they can. Text has no signature, so there the name does. */
export async function mimeOf(bytes: Buffer, filename: string): Promise<string> {
  const [{ fileTypeFromBuffer }, { lookup }] = await Promise.all([import('file-type'), import('mime-types')]);
  const named = lookup(filename) || 'application/octet-stream';
  const found = named.startsWith('text/') ? undefined : await fileTypeFromBuffer(bytes);
  if (found) return found.mime.replace(/;.*/, '');
  return PLAIN_IMAGE_TYPES.includes(named) ? 'application/octet-stream' : named;
}
