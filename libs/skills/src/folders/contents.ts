import { basename, join } from 'node:path';
import { splitFrontMatter } from '#libs/agents';
import { clip, hashOf, messageOf, Refusal } from '#libs/kernel';
import { MAX_SKILL_BYTES } from '../format/skill-file.js';
import type { Place, Skill } from '../skill.js';
import { filesIn } from './files-in.js';
import { readText } from './text.js';

const MAX_REFERENCE_BYTES = 1024 * 1024;
/** Steward's record of the plugin that a skill was accepted from. */
const ACCEPTANCE_RECORD = 'plugin.json';

export interface Reference {
  name: string;
  /** Empty for a plain file. */
  description: string;
}

/** Null for a file that is missing, too large or not text. */
export function sourceAt({ path }: Pick<Place, 'path'>): string | null {
  try {
    return readText(path, MAX_SKILL_BYTES);
  } catch {
    return null;
  }
}

/** Tells a later write whether the file is still the one that was read. */
export function versionOf(source: string | null): string {
  return hashOf(source);
}

export function bodyOf(skill: Skill): string {
  if (skill.kind === 'plugin') return skill.content.body;
  return splitFrontMatter(sourceAt(skill.place) ?? '')?.body ?? '';
}

export async function referencesOf(skill: Skill): Promise<Reference[]> {
  if (skill.kind === 'plugin') {
    return skill.content.references.map(({ name, title, description }) => ({
      name,
      description: `${title}. ${description}`,
    }));
  }
  const { folder, path } = skill.place;
  if (!folder || skill.problem) return [];
  const files = await filesIn(folder);
  const others = files.filter((name) => name !== basename(path) && name !== ACCEPTANCE_RECORD);
  return others.map((name) => ({ name, description: '' }));
}

/** Only what `referencesOf` lists can be read, so no path leads out of the skill. */
export async function readReference(skill: Skill, asked: string): Promise<string> {
  const names = (await referencesOf(skill)).map(({ name }) => name);
  const plain = asked.replace(/^\.\//, '');
  const stem = plain.replace(/^references\//, '').replace(/\.md$/, '');
  const name = [plain, stem, `references/${stem}.md`].find((spelling) => names.includes(spelling));
  if (name === undefined) {
    const others = names.length > 0 ? `It has: ${clip(names.join(', '), 1_000)}.` : 'It has none.';
    throw new Refusal('not-found', `The skill ${skill.name} has no reference ${clip(asked, 200)}. ${others}`);
  }
  if (skill.kind === 'plugin') return skill.content.references[names.indexOf(name)]!.body;
  try {
    return readText(join(skill.place.folder!, name), MAX_REFERENCE_BYTES);
  } catch (error) {
    throw new Refusal('invalid', `${name} cannot be read as a reference. ${messageOf(error)}`);
  }
}
