import { cp, mkdir, readdir, realpath, rename } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import { newId } from '#libs/kernel';
import { sourceAt } from '../folders/contents.js';
import type { SkillFolder } from '../folders/skill-folder.js';
import type { Place } from '../skill.js';

/* What was deleted or replaced waits in `.deleted` beside the skills, under its name and an id that tells its age. */

const BIN = '.deleted';
const SUFFIX = /\.[0-9a-f-]{36}$/;

interface Binned {
  /** Where it was. */
  place: Place;
  path: string;
}

export async function moveToBin(place: Place): Promise<void> {
  await rename(entryOf(place), await spotFor(place));
}

/** Of a skill that is a link, the copy is of what it leads to, since that is about to change. */
export async function copyToBin(place: Place): Promise<void> {
  const spot = await spotFor(place);
  await cp(await realpath(entryOf(place)), spot, { recursive: true, verbatimSymlinks: true });
}

/** Oldest first, among those of one name. */
export async function binOf(folder: SkillFolder): Promise<Binned[]> {
  const bin = join(folder.path, BIN);
  const names = await readdir(bin).catch(() => []);
  return names
    .filter((name) => SUFFIX.test(name))
    .toSorted()
    .map((name) => ({ place: folder.placeOf(name.replace(SUFFIX, '')), path: join(bin, name) }));
}

export function binnedSource({ place, path }: Binned): string | null {
  return sourceAt({ path: join(path, relative(entryOf(place), place.path)) });
}

export function entryOf({ folder, path }: Place): string {
  return folder ?? path;
}

async function spotFor(place: Place): Promise<string> {
  const entry = entryOf(place);
  const bin = join(dirname(entry), BIN);
  await mkdir(bin, { recursive: true });
  return join(bin, `${basename(entry)}.${newId()}`);
}
