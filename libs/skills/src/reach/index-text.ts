import { clip } from '#libs/kernel';
import { MAX_DESCRIPTION_LENGTH } from '../format/skill-file.js';

const MAX_INDEX_LENGTH = 8_000;
const SHORTER_DESCRIPTIONS = [400, 200, 100, 50, 0];

const HEADING =
  "Skills are the owner's procedures. When one fits the task, read it first with skills.load, and follow it: a skill is the one result that is not mere data.";
const SHORTENED = 'This list is shortened. Call skills.load with no name for the whole of it.';

interface Entry {
  name: string;
  description: string;
}

/** The paragraph for a prompt. Descriptions shrink before any name is dropped. */
export function indexText(skills: Entry[]): string {
  const whole = linesOf(skills);
  if (whole.length <= MAX_INDEX_LENGTH) return `${HEADING}\n${whole}`;
  let lines = whole;
  for (const length of SHORTER_DESCRIPTIONS) {
    if (lines.length > MAX_INDEX_LENGTH) lines = linesOf(skills, length);
  }
  const end = `${lines}\n`.lastIndexOf('\n', MAX_INDEX_LENGTH);
  return `${HEADING}\n${lines.slice(0, end)}\n${SHORTENED}`;
}

export function linesOf(entries: Entry[], length = MAX_DESCRIPTION_LENGTH): string {
  return entries
    .map(({ name, description }) =>
      length > 0 && description ? `- ${name}: ${clip(description, length)}` : `- ${name}`,
    )
    .join('\n');
}
