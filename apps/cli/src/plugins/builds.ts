import type { Stats } from 'node:fs';
import { glob, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { setInterval } from 'node:timers/promises';
import { isId } from '#libs/kernel';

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
  const { isHookPlugin, isLayout, isLeftover } = await import('#libs/plugin-store');
  const isHooks = await isHookPlugin(folder);
  const isCompiled = (await statOf('dist')) !== null && !isHooks && !(await isLayout(folder));
  const exclude = (path: string): boolean =>
    basename(path) === 'node_modules' ||
    (isCompiled && path === 'src') ||
    join(folder, path) === home ||
    // In a folder that was copied into the home, each install adds a version.
    (isHooks && (isLeftover(path) || isId(path)));
  const paths = await Array.fromAsync(glob('**', { cwd: folder, exclude }));
  const lines = paths.toSorted().map(async (path) => {
    const stats = await statOf(path);
    return stats?.isFile() ? `${path} ${stats.size} ${stats.mtimeMs}\n` : '';
  });
  return (await Promise.all(lines)).join('');
}
