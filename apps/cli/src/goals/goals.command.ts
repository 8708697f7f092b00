import { Command, Option, SubCommand } from 'nest-commander';
import type { GoalCheckDto, GoalDto, MetricDto } from '../../../server/src/goals/goals.dto.js';
import { route } from '../api/route.js';
import { ApiCommand, CommandGroup, PagedCommand } from '../commands/base.js';
import { table } from '../terminal/layout.js';
import { NUMBER } from './goal-options.js';
import { CHECK_COLUMNS, GOAL_COLUMNS, goalView, METRIC_COLUMNS } from './goal.view.js';
import { AddGoal, SetGoal } from './terms.commands.js';

abstract class GoalCommand extends ApiCommand {
  protected show(goal: GoalDto): void {
    this.output.result(goal, goalView(goal));
  }
}

@SubCommand({ name: 'list', description: 'List the open goals' })
class ListGoals extends ApiCommand {
  async run(_args: string[], { all }: { all?: boolean }): Promise<void> {
    const { items } = await this.api.list<GoalDto>('/api/goals', { when: all ? undefined : 'open' });
    this.output.result(items, table(items, GOAL_COLUMNS, 'No goal is open. Try: steward goals add --help'));
  }

  @Option({ flags: '--all', description: 'Also those that have ended' })
  all(): boolean {
    return true;
  }
}

@SubCommand({ name: 'metrics', description: 'List the numbers that your plugins can measure' })
class ListMetrics extends ApiCommand {
  async run(): Promise<void> {
    const metrics = await this.api.get<MetricDto[]>('/api/goals/metrics');
    this.output.result(
      metrics,
      table(metrics, METRIC_COLUMNS, 'No plugin has a metric. A goal can use numbers that you record.'),
    );
  }
}

@SubCommand({ name: 'show', arguments: '<id>', description: 'Show where a goal stands' })
class ShowGoal extends GoalCommand {
  async run([id]: [string]): Promise<void> {
    this.show(await this.api.get(route`/api/goals/${id}`));
  }
}

@SubCommand({ name: 'history', arguments: '<id>', description: "List a goal's checks" })
class GoalHistory extends PagedCommand {
  async run([id]: [string]): Promise<void> {
    const checks = await this.newest<GoalCheckDto>(route`/api/goals/${id}/checks`);
    this.output.result(checks, table(checks, CHECK_COLUMNS, 'It has not been checked yet.'));
  }
}

@SubCommand({ name: 'check', arguments: '<id>', description: 'Check a goal now' })
class CheckGoal extends GoalCommand {
  async run([id]: [string]): Promise<void> {
    this.show(await this.api.post(route`/api/goals/${id}/check`));
  }
}

@SubCommand({
  name: 'record',
  arguments: '<id> <number>',
  description: 'Record the number of a goal with no metric',
})
class RecordValue extends GoalCommand {
  async run([id, text]: [string, string]): Promise<void> {
    if (!NUMBER.test(text)) this.command.error('give a number, such as 72.5');
    this.show(await this.api.post(route`/api/goals/${id}/record`, { value: Number(text) }));
  }
}

@SubCommand({ name: 'undo', arguments: '<id>', description: 'Take back the number that was recorded last' })
class UndoValue extends GoalCommand {
  async run([id]: [string]): Promise<void> {
    this.show(await this.api.post(route`/api/goals/${id}/undo`));
  }
}

@SubCommand({
  name: 'close',
  arguments: '<id> [note]',
  description: 'Stop checking a goal, and keep its history',
})
class CloseGoal extends GoalCommand {
  async run([id, note]: [string, ...string[]]): Promise<void> {
    this.show(await this.api.post(route`/api/goals/${id}/close`, { note }));
  }
}

@SubCommand({ name: 'remove', arguments: '<id>', description: 'Delete a goal and its history' })
class RemoveGoal extends ApiCommand {
  async run([id]: [string]): Promise<void> {
    await this.api.delete(route`/api/goals/${id}`);
    this.output.result({ id }, 'Removed.');
  }
}

@Command({
  name: 'goals',
  description: 'Numbers to reach by a date',
  subCommands: [
    ListGoals,
    ListMetrics,
    AddGoal,
    ShowGoal,
    SetGoal,
    GoalHistory,
    CheckGoal,
    RecordValue,
    UndoValue,
    CloseGoal,
    RemoveGoal,
  ],
})
export class GoalsCommand extends CommandGroup {}
