import { execFile } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { promisify } from 'node:util';

/** For a folder that a plugin has written in, where it may have made parts read-only. It follows no link inside. */
export async function removeFolder(path: string): Promise<void> {
  const remove = (): Promise<void> => rm(path, { recursive: true, force: true });
  await remove().catch(async (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EACCES') throw error;
    // Its status is not the point: the first attempt may still be deleting files under it.
    await promisify(execFile)('chmod', ['-R', 'u+rwX', path]).catch(() => undefined);
    await remove();
  });
}
