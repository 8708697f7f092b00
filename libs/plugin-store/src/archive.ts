import { hash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { entries, type ReadEntry } from 'tar';
import { clip, messageOf, Refusal } from '#libs/kernel';
import { plainMode } from './files.js';
import type { Quota } from './quota.js';

const FILE_TYPES = new Set(['File', 'OldFile', 'ContiguousFile']);

/** In the form that npm prints and publishes. */
export function integrityOf(archive: Buffer): string {
  return `sha512-${hash('sha512', archive, 'base64')}`;
}

/** Writes an npm archive's files, without the folder that wraps them. Nothing else is ever created. */
export async function unpack(label: string, archive: Buffer, folder: string, quota: Quota): Promise<void> {
  await mkdir(folder, { recursive: true });
  try {
    for await (const entry of entries(archive, { strict: true })) {
      const segments = segmentsOf(label, entry).slice(1);
      quota.addFile(segments.length, entry.size);
      if (entry.type === 'Directory' || segments.length === 0) continue;
      const path = join(folder, ...segments);
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, entry.body, { mode: plainMode(entry.mode) });
    }
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal('invalid', `The archive of ${label} cannot be unpacked: ${messageOf(error)}`);
  }
}

function segmentsOf(label: string, { path, type }: ReadEntry): string[] {
  const holds = `The archive of ${label} holds ${clip(path, 200)}`;
  if (type !== 'Directory' && !FILE_TYPES.has(type)) {
    const kind = type.endsWith('Link') ? 'a link' : 'a special file';
    throw new Refusal('invalid', `${holds}, which is ${kind}. A plugin may hold only files and folders.`);
  }
  const segments = path.split(/[/\\]/);
  if (segments[0] === '' || segments.includes('..')) {
    throw new Refusal('invalid', `${holds}, a path that leads out of the package.`);
  }
  return segments.filter((segment, index) => segment !== '' && (segment !== '.' || index === 0));
}
