import type { Schemas } from '../api/client';

/** What every model reads and every browser draws. */
export const PLAIN_IMAGE = /^image\/(png|jpeg|gif|webp)$/;

export function nameOf({ filename, kind }: Schemas['LibraryFileDto']): string {
  return filename ?? (kind === 'image' ? 'An image' : 'A file with no name');
}
