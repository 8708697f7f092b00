import { createHash } from 'node:crypto';
import { createReadStream, type Dirent } from 'node:fs';
import { readdir, readlink } from 'node:fs/promises';
import { join, relative } from 'node:path';
import pLimit from 'p-limit';

const FILES_AT_ONCE = 16;

/** Of every path and every byte under `root`, but for the file `except`. The same wherever the folder is moved. */
export async function hashTree(root: string, except?: string): Promise<string> {
  const entries = await readdir(root, { recursive: true, withFileTypes: true });
  const lines = await pLimit(FILES_AT_ONCE).map(
    entries.filter(
      (entry) => !entry.isDirectory() && relative(root, join(entry.parentPath, entry.name)) !== except,
    ),
    async (entry) => {
      const path = join(entry.parentPath, entry.name);
      return JSON.stringify([relative(root, path), await contentOf(entry, path)]);
    },
  );
  return `sha256-${createHash('sha256').update(lines.toSorted().join('\n')).digest('hex')}`;
}

/** Staging writes only files, so anything else appeared later and has to change the hash. */
async function contentOf(entry: Dirent, path: string): Promise<string> {
  if (entry.isSymbolicLink()) return `link to ${await readlink(path)}`;
  if (!entry.isFile()) return 'special file';
  const digest = createHash('sha256');
  for await (const chunk of createReadStream(path)) digest.update(chunk);
  return digest.digest('hex');
}
