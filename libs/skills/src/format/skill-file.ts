import { stringify } from 'yaml';
import { GRANT_ENTRY, splitFrontMatter } from '#libs/agents';
import { clip } from '#libs/kernel';
import type { SuggestedSkill } from '#libs/plugin-sdk';
import { listOf, type Remark, type Setting, settingsOf, SkillFault, textOf } from './settings.js';
import { slugOf } from './skill-name.js';

export const MAX_SKILL_BYTES = 256 * 1024;
export const MAX_DESCRIPTION_LENGTH = 1_024;

/** In other hosts these hand out permissions or run commands. */
const POWERS = ['allowed-tools', 'tier', 'hooks'];

/** What a skill's front matter says. */
export interface SkillHead {
  description: string;
  /** What its procedure calls. A requirement, and never a grant. */
  tools: string[];
  /** The only agents that may have it. Null for any. */
  agents: string[] | null;
  /** It reaches only the agents that name it. */
  isByNameOnly: boolean;
}

export interface SkillFile {
  head: SkillHead;
  /** The `name` in it, which may differ from its folder's. */
  statedName: string;
  body: string;
  warnings: Remark[];
}

/** Throws a `SkillFault` for a file that cannot load. `name` is what the skill goes by. */
export function parseSkillFile(name: string, source: string): SkillFile {
  if (Buffer.byteLength(source) > MAX_SKILL_BYTES) {
    throw new SkillFault(1, `It is larger than the limit of ${MAX_SKILL_BYTES / 1024} KiB.`);
  }
  const parts = splitFrontMatter(source);
  if (!parts)
    throw new SkillFault(1, 'It must start with its name and description between two lines of ---.');

  const front = new FrontMatter(parts.yaml);
  const statedName = front.text('name');
  if (statedName && slugOf(statedName) !== slugOf(name)) {
    front.warn('name', `It says that its name is ${clip(statedName, 80)}, but it goes by ${name}.`);
  }
  const head = {
    description: descriptionIn(front),
    tools: toolsIn(front),
    agents: front.list('agents'),
    isByNameOnly: /^(true|yes|on)$/i.test(front.text('disable-model-invocation')),
  };
  for (const key of POWERS) front.warn(key, `${key} has no effect. A skill grants nothing and runs nothing.`);
  return { head, statedName, body: parts.body, warnings: front.warnings };
}

/** A skill as a file. The other settings of an `earlier` one, such as who may have it, are kept. */
export function skillFileOf({ name, description, body }: SuggestedSkill, earlier = ''): string {
  const kept = settingsOf(splitFrontMatter(earlier)?.yaml ?? '')
    .filter(({ key }) => !/^(name|description)$/i.test(key))
    .map(({ key, raw }) => `${key}:${raw.trimEnd()}\n`);
  return `---\n${stringify({ name, description }, { lineWidth: 0 })}${kept.join('')}---\n\n${body.trim()}\n`;
}

function descriptionIn(front: FrontMatter): string {
  const description = front.text('description');
  if (!description) {
    const line = front.find('description')?.line ?? 1;
    throw new SkillFault(line, 'It has no description. Add one that says when to use the skill.');
  }
  if (description.length > MAX_DESCRIPTION_LENGTH) {
    front.warn('description', 'Agents see only the first 1,024 characters of the description.');
  }
  return description;
}

/** Skills written for other hosts list tools such as `Bash` here, which no grant could ever hold. */
function toolsIn(front: FrontMatter): string[] {
  const { ours = [], foreign } = Object.groupBy(front.list('tools') ?? [], (entry) =>
    /^[a-z]/.test(entry) && GRANT_ENTRY.test(entry) ? 'ours' : 'foreign',
  );
  if (foreign) front.warn('tools', `Left aside as not Steward's tools: ${clip(foreign.join(' '), 200)}.`);
  return ours;
}

class FrontMatter {
  readonly warnings: Remark[] = [];
  private readonly byKey: Map<string, Setting[]>;

  constructor(yaml: string) {
    this.byKey = Map.groupBy(settingsOf(yaml), ({ key }) => key.toLowerCase());
  }

  find(key: string): Setting | undefined {
    const [first, second] = this.byKey.get(key) ?? [];
    if (second) throw new SkillFault(second.line, `${key} is set for the second time. Keep one.`);
    return first;
  }

  text(key: string): string {
    const setting = this.find(key);
    if (!setting) return '';
    const { text, warning } = textOf(setting);
    if (warning) this.warnings.push(warning);
    return text;
  }

  list(key: string): string[] | null {
    const setting = this.find(key);
    return setting ? listOf(setting) : null;
  }

  /** Does nothing if the key is not set. */
  warn(key: string, reason: string): void {
    const [setting] = this.byKey.get(key) ?? [];
    if (setting) this.warnings.push({ line: setting.line, reason });
  }
}
