import { type Fault, segmentOf, TOOLSET_LIMITS, type ToolsetSkill } from '#libs/plugin-guest';
import { parseSkillDocument, type SkillDocument } from './skill-document.js';
import type { Child, Tree } from './tree.js';

export const SKILLS_FOLDER = 'src/skills';

const MAX_NAME_LENGTH = 64;
const MAX_DOCUMENT_KIB = 256;
const MAX_TOTAL_KIB = 1_024;

type Reference = ToolsetSkill['references'][number];

/** Reads `src/skills` once, and notes every rule that it breaks. */
export class SkillFolders {
  readonly faults: Fault[] = [];
  private kibibytes = 0;

  constructor(private readonly tree: Tree) {}

  async read(): Promise<ToolsetSkill[]> {
    const skills: ToolsetSkill[] = [];
    for (const child of this.childrenOf(SKILLS_FOLDER, TOOLSET_LIMITS.skills)) {
      const skill = await this.readSkill(child);
      if (skill) skills.push(skill);
    }
    if (this.kibibytes > MAX_TOTAL_KIB) {
      this.note(SKILLS_FOLDER, `Its documents take more than ${MAX_TOTAL_KIB} KiB in all.`, 'Shorten them.');
    }
    return skills;
  }

  private async readSkill({ name, path, isFolder }: Child): Promise<ToolsetSkill | null> {
    if (!isFolder) {
      const home = `${SKILLS_FOLDER}/${dashedOf(name.replace(/\.md$/, ''))}/SKILL.md`;
      return this.note(
        path,
        'A skill is a folder, and this is a loose file.',
        `Move it to ${home}, or remove it.`,
      );
    }
    if (name !== dashedOf(name)) {
      const problem = `"${name}" cannot name a skill. A name is lower-case words with dashes between them.`;
      this.note(path, problem, `Rename the folder to ${dashedOf(name)}.`);
    }
    const document = this.tree.has(`${path}/SKILL.md`)
      ? await this.readDocument(`${path}/SKILL.md`, 'skill')
      : this.note(path, 'This skill has no SKILL.md.', 'Write its procedure there, or remove the folder.');

    const references: Reference[] = [];
    for (const child of this.childrenOf(`${path}/references`, TOOLSET_LIMITS.references)) {
      const reference = await this.readReference(child);
      if (reference) references.push(reference);
    }
    return document && { name, ...document, references };
  }

  private async readReference({ name: fileName, path, isFolder }: Child): Promise<Reference | null> {
    const name = dashedOf(fileName.replace(/\.[^.]*$/, ''));
    if (isFolder || fileName !== `${name}.md`) {
      const problem = 'A reference is one Markdown file, named in lower-case words with dashes between them.';
      return this.note(path, problem, `Make it ${name}.md, or move it out of references/.`);
    }
    const document = await this.readDocument(path, 'reference');
    return (
      document && { name, title: document.title, description: document.description, body: document.body }
    );
  }

  private async readDocument(file: string, kind: 'skill' | 'reference'): Promise<SkillDocument | null> {
    const kibibytes = (await this.tree.sizeOf(file)) / 1_024;
    if (kibibytes > MAX_DOCUMENT_KIB) {
      return this.note(file, `It is larger than ${MAX_DOCUMENT_KIB} KiB.`, 'Split it into references.');
    }
    this.kibibytes += kibibytes;
    if (this.kibibytes > MAX_TOTAL_KIB) return null;
    const { document, faults } = parseSkillDocument(file, await this.tree.read(file), kind);
    this.faults.push(...faults);
    return document;
  }

  private childrenOf(folder: string, limit: number): Child[] {
    const children = this.tree.childrenOf(folder);
    if (children.length > limit) {
      this.note(folder, `It holds ${children.length} entries.`, `Keep at most ${limit}.`);
    }
    return children.slice(0, limit);
  }

  private note(file: string, problem: string, fix: string): null {
    this.faults.push({ file, problem, fix });
    return null;
  }
}

function dashedOf(text: string): string {
  const isDashed = /^[a-z0-9]+(-[a-z0-9]+)*$/.test(text) && text.length <= MAX_NAME_LENGTH;
  return isDashed ? text : segmentOf(segmentOf(text).slice(0, MAX_NAME_LENGTH)).replaceAll('_', '-');
}
