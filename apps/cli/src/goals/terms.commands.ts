import { InvalidArgumentError } from 'commander';
import { Option, SubCommand } from 'nest-commander';
import type { GoalChangesDto, NewGoalDto } from '../../../server/src/goals/goal-requests.dto.js';
import type { GoalDto } from '../../../server/src/goals/goals.dto.js';
import { route } from '../api/route.js';
import { GoalTermsCommand, number } from './goal-options.js';
import { goalView } from './goal.view.js';

@SubCommand({ name: 'add', arguments: '<title>', description: 'Set a goal' })
export class AddGoal extends GoalTermsCommand {
  async run([title]: [string], options: Partial<NewGoalDto>): Promise<void> {
    if (options.target === undefined || !options.deadline)
      this.command.error('give a --target and a --deadline');
    const goal = await this.api.post<GoalDto>('/api/goals', { ...options, title });
    this.output.result(goal, goalView(goal));
  }

  @Option({ flags: '--metric <id>', description: 'One of those in: steward goals metrics' })
  metric(id: string): string {
    return id;
  }

  @Option({ flags: '--params <json>', description: "The metric's parameters" })
  params(text: string): unknown {
    try {
      return JSON.parse(text);
    } catch {
      throw new InvalidArgumentError('It must be JSON, such as {"account":"savings"}.');
    }
  }

  @Option({
    flags: '--start <number>',
    description: 'In place of a metric: the number now. You record the rest',
  })
  start(text: string): number {
    return number(text);
  }

  @Option({ flags: '--unit <word>', description: 'With --start: a word such as kg' })
  unit(word: string): string {
    return word;
  }
}

@SubCommand({
  name: 'set',
  arguments: '<id>',
  description: 'Change a goal. One that has ended is opened again',
})
export class SetGoal extends GoalTermsCommand {
  async run([id]: [string], changes: GoalChangesDto): Promise<void> {
    const goal = await this.api.patch<GoalDto>(route`/api/goals/${id}`, changes);
    this.output.result(goal, goalView(goal));
  }

  @Option({ flags: '--title <title>', description: 'What it is called' })
  title(title: string): string {
    return title;
  }
}
