import { Command, Option, SubCommand } from 'nest-commander';
import type { ReferenceTextDto, SkillDetailDto, SkillDto } from '../api/dtos.js';
import { route } from '../api/route.js';
import { ApiCommand, CommandGroup } from '../commands/base.js';
import { paragraphs, table } from '../terminal/layout.js';
import { textOrInput } from '../terminal/standard-input.js';
import { ImportSkills } from './import.command.js';
import { COLUMNS, skillDetails } from './skill.view.js';

@SubCommand({ name: 'list', description: 'List the skills, who has each, and what is wrong with any' })
class ListSkills extends ApiCommand {
  async run(): Promise<void> {
    const { items } = await this.api.list<SkillDto>('/api/skills');
    this.output.result(items, table(items, COLUMNS, 'There are no skills.'));
  }
}

@SubCommand({
  name: 'show',
  arguments: '<id> [reference]',
  description: 'Show a skill, or one of its references',
})
class ShowSkill extends ApiCommand {
  async run([id, name]: [string, ...string[]]): Promise<void> {
    if (name === undefined) {
      const skill = await this.api.get<SkillDetailDto>(route`/api/skills/${id}`);
      return this.output.result(skill, skillDetails(skill));
    }
    const reference = await this.api.get<ReferenceTextDto>(route`/api/skills/${id}/reference`, { name });
    this.output.result(reference, reference.text.trimEnd());
  }
}

@SubCommand({
  name: 'add',
  arguments: '<name> <description> <body>',
  description: 'Write a new skill. A body of - is read from standard input',
})
class AddSkill extends ApiCommand {
  async run(
    [name, description, body]: [string, string, string],
    { agent }: { agent?: string },
  ): Promise<void> {
    const request = { name, description, body: await textOrInput(body), agentId: agent };
    const skill = await this.api.post<SkillDetailDto>('/api/skills', request);
    this.output.result(skill, `Saved as ${skill.file}.`);
  }

  @Option({ flags: '--agent <id>', description: "Make it this agent's own, and not shared" })
  agent(id: string): string {
    return id;
  }
}

@SubCommand({
  name: 'edit',
  arguments: '<id> <source>',
  description: "Replace a skill's whole SKILL.md. A source of - is read from standard input",
})
class EditSkill extends ApiCommand {
  async run([id, text]: [string, string]): Promise<void> {
    const { version } = await this.api.get<SkillDetailDto>(route`/api/skills/${id}`);
    const source = `${await textOrInput(text)}\n`;
    const skill = await this.api.put<SkillDetailDto>(route`/api/skills/${id}/source`, { source, version });
    this.output.result(skill, paragraphs('Saved.', ...skill.warnings));
  }
}

@SubCommand({ name: 'remove', arguments: '<id>', description: 'Delete a skill. It can be restored' })
class RemoveSkill extends ApiCommand {
  async run([given]: [string]): Promise<void> {
    const { id, readers } = await this.api.get<SkillDetailDto>(route`/api/skills/${given}`);
    await this.api.delete(route`/api/skills/${id}`);
    const namedBy = readers.filter(({ needsIt }) => needsIt).map(({ agentId }) => agentId);
    const warning = namedBy.length > 0 && `It is still named in the skills of: ${namedBy.join(', ')}.`;
    this.output.result(
      { id, namedBy },
      paragraphs(`Deleted. To undo: steward skills restore ${id}`, warning),
    );
  }
}

@SubCommand({
  name: 'restore',
  arguments: '<id>',
  description: 'Bring back a skill that was deleted or replaced',
})
class RestoreSkill extends ApiCommand {
  async run([id]: [string]): Promise<void> {
    const skill = await this.api.post<SkillDetailDto>(route`/api/skills/${id}/restore`);
    this.output.result(skill, `Restored ${skill.file}.`);
  }
}

@Command({
  name: 'skills',
  description: 'See, write and import the procedures that agents follow',
  subCommands: [ListSkills, ShowSkill, AddSkill, EditSkill, ImportSkills, RemoveSkill, RestoreSkill],
})
export class SkillsCommand extends CommandGroup {}
