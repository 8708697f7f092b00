import type { Response } from 'express';
import { PLAIN_IMAGE_TYPES } from '#libs/files';

const PDF = 'application/pdf';
const PASSIVE_TYPES = ['text/plain', PDF, ...PLAIN_IMAGE_TYPES];

/** The browser may keep it, but asks before each use, so that one which is locked or signed out cannot. */
export const KEPT_FOR_THE_OWNER = 'private, no-cache';

interface File {
  body: Buffer;
  contentType: string;
  filename: string;
  disposition: 'inline' | 'attachment';
}

/** Anything that could run in the dashboard's origin is only ever saved, whatever its sender asks for. */
export function sendFile(response: Response, { body, contentType, filename, disposition }: File): void {
  const type = PASSIVE_TYPES.find((passive) => passive === contentType.split(';')[0]?.trim().toLowerCase());
  response.attachment(filename).type(type ?? 'application/octet-stream');
  if (type && disposition === 'inline') {
    response.set({
      'Content-Disposition': String(response.get('Content-Disposition')).replace('attachment', 'inline'),
      // A browser's PDF viewer does not start in a sandbox.
      'Content-Security-Policy': `default-src 'none'; frame-ancestors 'self'${type === PDF ? '' : '; sandbox'}`,
      'X-Frame-Options': 'SAMEORIGIN',
    });
  }
  response.send(body);
}
