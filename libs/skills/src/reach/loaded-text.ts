import { ToolRefusal } from '#libs/plugin-sdk';
import { bodyOf, referencesOf } from '../folders/contents.js';
import type { Skill } from '../skill.js';
import { linesOf } from './index-text.js';

/** Below the length at which a run cuts a result. */
const PART_LENGTH = 30_000;
const MAX_LISTED = 200;
/** How skills written for other hosts refer to their own folder. */
const FOLDER_MARKS = /\{baseDir\}|\$\{CLAUDE_SKILL_DIR\}/g;

/** The body, with the index of its references appended. */
export async function loadedText(skill: Skill): Promise<string> {
  const references = await referencesOf(skill);
  const folder = skill.kind === 'plugin' ? null : skill.place.folder;
  const body = bodyOf(skill).replaceAll(FOLDER_MARKS, (mark) => folder ?? mark) || skill.description;
  if (references.length === 0) return body;
  const more = references.length - MAX_LISTED;
  return [
    `${body}\n\n---`,
    'References. To read one that is text, call skills.load with it as the reference:',
    linesOf(references.slice(0, MAX_LISTED)),
    more > 0 && `And ${more} more, by their paths.`,
    folder && `These files are in ${folder}`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** A long text is read in parts, so that none of it is cut off. */
export function partOf(text: string, part: number): string {
  const count = Math.max(1, Math.ceil(text.length / PART_LENGTH));
  if (part < 1 || part > count) throw new ToolRefusal(`There is no part ${part}. The last is ${count}.`);
  const piece = text.slice(startOf(text, part), startOf(text, part + 1));
  return part < count ? `${piece}\n[Part ${part} of ${count}. Call again with part ${part + 1}.]` : piece;
}

/** Never inside a surrogate pair. */
function startOf(text: string, part: number): number {
  const start = (part - 1) * PART_LENGTH;
  return /[\uDC00-\uDFFF]/.test(text.charAt(start)) ? start + 1 : start;
}
