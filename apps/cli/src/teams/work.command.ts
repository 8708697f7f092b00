import { Command, Option, SubCommand } from 'nest-commander';
import { route } from '../api/route.js';
import { ApiCommand, CommandGroup, PagedCommand } from '../commands/base.js';
import { type Columns, fields, table, when } from '../terminal/layout.js';
import type { GroupDto, WorkUnitDto } from './dtos.js';

const COLUMNS: Columns<WorkUnitDto> = {
  reference: ({ reference }) => reference,
  state: stateOf,
  from: ({ creatorId }) => creatorId,
  to: ({ assigneeId }) => assigneeId,
  outcome: ({ outcome }) => outcome,
};

function stateOf({ state, actionIds, closure }: WorkUnitDto): string {
  if (closure?.via === 'continuation') return 'done, carried on';
  if (closure?.via === 'cancellation') return 'cancelled by you';
  return actionIds.length > 0 ? `${state}, awaiting approval` : state;
}

function unitDetails(unit: WorkUnitDto): string {
  return fields({
    State: stateOf(unit),
    Assigned: `by ${unit.creatorId} to ${unit.assigneeId}, ${when(unit.createdAt)}`,
    Group: unit.groupId,
    Outcome: unit.outcome,
    Criteria: unit.criteria,
    Context: unit.context,
    ...Object.fromEntries(unit.reports.map(({ state, summary }) => [`Report, ${state}`, summary])),
    Verdict: unit.verdict,
    Follows: unit.follows,
    'Carried on by': unit.continuedBy,
    Approvals: unit.actionIds.join('\n'),
  });
}

@SubCommand({ name: 'list', description: 'List work units, newest first' })
class ListWork extends PagedCommand {
  async run(_args: string[], { group, state }: { group?: string; state?: string }): Promise<void> {
    const groupId = group && (await this.api.get<GroupDto>(route`/api/groups/${group}`)).id;
    const units = await this.newest<WorkUnitDto>('/api/work', { groupId, state });
    this.output.result(units, table(units, COLUMNS, 'There is no such work.'));
  }

  @Option({ flags: '--group <name>', description: "Only this group's" })
  group(name: string): string {
    return name;
  }

  @Option({ flags: '--state <state>', description: 'assigned, blocked, review, done or cancelled' })
  state(state: string): string {
    return state;
  }
}

@SubCommand({ name: 'show', arguments: '<reference>', description: 'Show a work unit with its reports' })
class ShowUnit extends ApiCommand {
  async run([reference]: [string]): Promise<void> {
    const unit = await this.api.get<WorkUnitDto>(route`/api/work/${reference}`);
    this.output.result(unit, unitDetails(unit));
  }
}

@SubCommand({
  name: 'cancel',
  arguments: '<reference>',
  description: 'Cancel a work unit, and stop work on it',
})
class CancelUnit extends ApiCommand {
  async run([reference]: [string], { reason }: { reason?: string }): Promise<void> {
    this.output.result(await this.api.post(route`/api/work/${reference}/cancel`, { reason }), 'Cancelled.');
  }

  @Option({ flags: '--reason <text>', description: 'What the group is told' })
  reason(text: string): string {
    return text;
  }
}

@Command({
  name: 'work',
  description: 'See the work that agents have handed each other',
  subCommands: [ListWork, ShowUnit, CancelUnit],
})
export class WorkCommand extends CommandGroup {}
