import type { ToolsetSkill } from '#libs/plugin-guest';
import type { Remark } from './format/settings.js';
import type { SkillHead } from './format/skill-file.js';

export const SKILL_KINDS = ['shared', 'own', 'plugin'] as const;

interface Common extends SkillHead {
  /** Unique in the installation: `name`, `name@agent` or `plugin::name`. */
  id: string;
  /** What an agent calls it. */
  name: string;
  warnings: string[];
  /** Why it cannot be read. */
  problem: string | null;
}

/** Where a skill of the owner's is, or would be. */
export interface Place {
  /** Null for a shared skill. */
  agentId: string | null;
  name: string;
  /** Its Markdown file. */
  path: string;
  /** The same from the home, for messages. */
  file: string;
  /** Null for a skill that is a lone file. */
  folder: string | null;
}

export interface OwnerSkill extends Common {
  kind: 'shared' | 'own';
  place: Place;
}

export interface ServedSkill extends Common {
  kind: 'plugin';
  plugin: string;
  content: ToolsetSkill;
}

export type Skill = OwnerSkill | ServedSkill;

export function idOf({ name, agentId }: Pick<Place, 'name' | 'agentId'>): string {
  return agentId === null ? name : `${name}@${agentId}`;
}

/** Whether the words name the skill. A plugin's is spelled `plugin::name` or `plugin.name`. */
export function isCalled(skill: Skill, words: string): boolean {
  return skill.name === words || (skill.kind === 'plugin' && skill.name === words.replace('.', '::'));
}

export function sentenceOf(file: string, { line, reason }: Remark): string {
  return `${file}, line ${line}: ${reason}`;
}
