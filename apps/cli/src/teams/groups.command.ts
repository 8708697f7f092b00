import { Command, Option, SubCommand } from 'nest-commander';
import { route } from '../api/route.js';
import { ApiCommand, CommandGroup } from '../commands/base.js';
import { wholeNumber } from '../commands/parsers.js';
import { type Columns, fields, paragraphs, table } from '../terminal/layout.js';
import type { GroupChangesDto, GroupDto } from './dtos.js';
import { SayInGroup } from './say.command.js';

const COLUMNS: Columns<GroupDto> = {
  name: ({ name }) => name,
  members: ({ members }) => members.map(({ id }) => id).join(', '),
  coordinator: ({ coordinator }) => coordinator,
  'open work': ({ isArchived, openUnits }) => (isArchived ? 'archived' : openUnits),
};

function groupDetails(group: GroupDto): string {
  const facts = fields({
    Name: group.isArchived ? `${group.name} (archived)` : group.name,
    Conversation: group.id,
    Members: group.members.map(({ handle }) => `@${handle}`).join(', '),
    Coordinator: group.coordinator,
    'Turn budget': `${group.turnBudget} for each of your messages`,
    'Open work': `${group.openUnits}, and at most ${group.openUnitCap} from each member`,
  });
  return paragraphs(facts, group.members.flatMap(({ obstacle }) => obstacle ?? []).join('\n'));
}

abstract class GroupEditor extends ApiCommand {
  @Option({ flags: '--coordinator <agent>', description: 'The member who answers when you name nobody' })
  coordinator(agent: string): string {
    return agent;
  }

  @Option({ flags: '--turn-budget <count>', description: 'Model replies for each of your messages' })
  turnBudget(text: string): number {
    return wholeNumber(text, 1);
  }

  @Option({
    flags: '--open-unit-cap <count>',
    description: 'Open work units that a member may have handed out',
  })
  openUnitCap(text: string): number {
    return wholeNumber(text, 1);
  }
}

@SubCommand({ name: 'list', description: 'List the groups' })
class ListGroups extends ApiCommand {
  async run(): Promise<void> {
    const { items } = await this.api.list<GroupDto>('/api/groups');
    this.output.result(
      items,
      table(items, COLUMNS, 'There is no group yet. See: steward groups create --help'),
    );
  }
}

@SubCommand({ name: 'show', arguments: '<group>', description: "Show a group's members and limits" })
class ShowGroup extends ApiCommand {
  async run([name]: [string]): Promise<void> {
    const group = await this.api.get<GroupDto>(route`/api/groups/${name}`);
    this.output.result(group, groupDetails(group));
  }
}

@SubCommand({
  name: 'create',
  arguments: '<name> <members...>',
  description: 'Create a group. The first member is its coordinator',
})
class CreateGroup extends GroupEditor {
  async run([name, ...members]: string[], options: GroupChangesDto): Promise<void> {
    const group = await this.api.post<GroupDto>('/api/groups', { ...changesIn(options), name, members });
    this.output.result(group, groupDetails(group));
  }
}

@SubCommand({ name: 'edit', arguments: '<group>', description: 'Change a group' })
class EditGroup extends GroupEditor {
  async run([name]: [string], options: GroupChangesDto): Promise<void> {
    const group = await this.api.patch<GroupDto>(route`/api/groups/${name}`, changesIn(options));
    this.output.result(group, groupDetails(group));
  }

  @Option({ flags: '--name <name>', description: 'Its new name' })
  rename(name: string): string {
    return name;
  }

  @Option({ flags: '--members <agents>', description: 'All its members, with commas between them' })
  members(text: string): string[] {
    return text.split(/[\s,]+/).filter(Boolean);
  }
}

@SubCommand({ name: 'archive', arguments: '<group>', description: 'Stop a group and cancel its open work' })
class ArchiveGroup extends ApiCommand {
  async run([name]: [string]): Promise<void> {
    this.output.result(
      await this.api.post(route`/api/groups/${name}/archive`),
      'Archived. What was said is kept.',
    );
  }
}

@SubCommand({ name: 'restore', arguments: '<group>', description: 'Bring back an archived group' })
class RestoreGroup extends ApiCommand {
  async run([name]: [string]): Promise<void> {
    this.output.result(await this.api.post(route`/api/groups/${name}/restore`), 'Restored.');
  }
}

function changesIn({
  name,
  members,
  coordinator,
  turnBudget,
  openUnitCap,
}: GroupChangesDto): GroupChangesDto {
  return { name, members, coordinator, turnBudget, openUnitCap };
}

@Command({
  name: 'groups',
  description: 'Conversations with several agents',
  subCommands: [ListGroups, ShowGroup, CreateGroup, EditGroup, SayInGroup, ArchiveGroup, RestoreGroup],
})
export class GroupsCommand extends CommandGroup {}
