import { readdir, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';

const BYTECODE = '__pycache__';

const WHY_LEFT_OUT: Record<string, string> = {
  data: 'Its data/ folder is left out. A plugin gets a folder of its own, which lasts through updates.',
  'settings.json': 'Its settings.json is left out. Enter its settings once it is installed.',
  [BYTECODE]: `Its ${BYTECODE} is left out, so only the scripts themselves run.`,
};

/** What running a hook plugin leaves in its folder. `path` is from that folder. */
export function isLeftover(path: string): boolean {
  return Object.hasOwn(WHY_LEFT_OUT, path) || basename(path) === BYTECODE;
}

/** For an archive, which is unpacked whole. Gives the notes for the card. */
export async function removeLeftovers(folder: string): Promise<string[]> {
  const paths = (await readdir(folder, { recursive: true })).filter(isLeftover);
  const notes = await notesOnLeftovers(folder, paths);
  for (const path of paths) await rm(join(folder, path), { recursive: true, force: true });
  return notes;
}

export async function notesOnLeftovers(folder: string, paths: string[]): Promise<string[]> {
  const names = new Set<string>();
  for (const path of paths) if (await holdsAnything(join(folder, path))) names.add(basename(path));
  return Object.entries(WHY_LEFT_OUT).flatMap(([name, note]) => (names.has(name) ? note : []));
}

async function holdsAnything(path: string): Promise<boolean> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isDirectory()) return Boolean(stats?.size);
  return (await readdir(path)).some((name) => !name.startsWith('.'));
}
