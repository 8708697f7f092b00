import { stringify } from 'yaml';
import type { SuggestedSkill } from '#libs/plugin-sdk';

/** A skill as a Markdown file with front matter. */
export function skillFileOf({ name, description, body }: SuggestedSkill): string {
  return `---\n${stringify({ name, description }, { lineWidth: 0 })}---\n\n${body.trim()}\n`;
}
