import type { Stats } from 'node:fs';
import { glob, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { setInterval } from 'node:timers/promises';

const POLL_MS = 250;

/**
 * Yields at once, and then each time that a build or a save has changed the folder and come to rest. It looks
 * instead of watching, since a watch is lost when a build deletes `dist` and makes it anew.
 */
export async function* builds(folder: string, home: string): AsyncGenerator<void> {
  let built = await stampOf(folder, home);
  let seen = built;
  yield;
  for await (const _tick of setInterval(POLL_MS)) {
    const stamp = await stampOf(folder, home);
    const isAtRest = stamp === seen;
    seen = stamp;
    if (!isAtRest || stamp === built) continue;
    built = stamp;
    yield;
  }
}

async function stampOf(folder: string, home: string): Promise<string> {
  const statOf = (path: string): Promise<Stats | null> => stat(join(folder, path)).catch(() => null);
  const { isLayout } = await import('#libs/plugin-store');
  const isCompiled = (await statOf('dist')) !== null && !(await isLayout(folder));
  const exclude = (path: string): boolean =>
    basename(path) === 'node_modules' || (isCompiled && path === 'src') || join(folder, path) === home;
  const paths = await Array.fromAsync(glob('**', { cwd: folder, exclude }));
  const lines = paths.toSorted().map(async (path) => {
    const stats = await statOf(path);
    return stats?.isFile() ? `${path} ${stats.size} ${stats.mtimeMs}\n` : '';
  });
  return (await Promise.all(lines)).join('');
}
