import { setTimeout as sleep } from 'node:timers/promises';
import { Command, Option, SubCommand } from 'nest-commander';
import type {
  ReflectionDto,
  ReflectionOverviewDto,
  ReflectionTargetDto,
} from '../../../server/src/reflection/reflection.dto.js';
import { route } from '../api/route.js';
import { ApiCommand, CommandGroup, PagedCommand } from '../commands/base.js';
import { type Columns, paragraphs, table, when } from '../terminal/layout.js';
import { DiscardFact, EraseFact, KeepFact, ListFacts } from './facts.commands.js';

const POLL_MS = 300;

const TARGETS: Columns<ReflectionTargetDto> = {
  target: ({ target }) => target,
  state: ({ isOn }) => (isOn ? 'on' : 'off'),
  schedule: ({ inWords }) => inWords,
  next: ({ nextAt }) => nextAt && when(nextAt),
  model: ({ account, model }) => [account ?? 'default', model].filter(Boolean).join(' '),
  unread: ({ unread }) => unread,
};

const RUNS: Columns<ReflectionDto> = {
  when: ({ createdAt }) => when(createdAt),
  target: ({ target }) => target,
  state: ({ state }) => state,
  read: ({ exchanges }) => exchanges,
  facts: ({ facts }) => facts,
  outcome: ({ problem, summary }) => problem ?? summary,
};

@SubCommand({ name: 'list', description: 'List the four targets and their schedules' })
class ListTargets extends ApiCommand {
  async run(): Promise<void> {
    const overview = await this.api.get<ReflectionOverviewDto>('/api/reflection');
    this.output.result(
      overview,
      paragraphs(table(overview.targets, TARGETS, ''), toReview(overview.waiting)),
    );
  }
}

@SubCommand({
  name: 'on',
  arguments: '<target>',
  description: 'Turn a target on, or change its schedule or model',
})
class TurnOn extends ApiCommand {
  async run([target]: [string], flags: { cron?: string; account?: string; model?: string }): Promise<void> {
    const { cron, account, model } = flags;
    const changed = await this.api.patch<ReflectionTargetDto>(route`/api/reflection/targets/${target}`, {
      isOn: true,
      cron,
      account: account === '' ? null : account,
      model: model === '' ? null : model,
    });
    this.output.result(changed, table([changed], TARGETS, ''));
  }

  @Option({ flags: '--cron <expression>', description: 'Five fields, in your zone' })
  cron(text: string): string {
    return text;
  }

  @Option({
    flags: '--account <name>',
    description: 'The account that reads the conversations, or "" for the default',
  })
  account(name: string): string {
    return name;
  }

  @Option({ flags: '--model <name>', description: 'Its model, or "" for the one that the account names' })
  model(name: string): string {
    return name;
  }
}

@SubCommand({ name: 'off', arguments: '<target>', description: 'Turn a target off' })
class TurnOff extends ApiCommand {
  async run([target]: [string]): Promise<void> {
    this.output.result(
      await this.api.patch(route`/api/reflection/targets/${target}`, { isOn: false }),
      'It is off.',
    );
  }
}

@SubCommand({ name: 'run', arguments: '<target>', description: 'Reflect now, and wait for it' })
class RunNow extends ApiCommand {
  async run([target]: [string]): Promise<void> {
    let run = await this.api.post<ReflectionDto>(route`/api/reflection/targets/${target}/run`);
    while (!run.finishedAt) {
      await sleep(POLL_MS);
      run = await this.api.get(route`/api/reflection/runs/${run.id}`);
    }
    if (run.problem)
      this.output.refusal(run, paragraphs(run.problem, 'What it could not read waits for the next run.'));
    else if (run.state === 'skipped') this.output.result(run, 'Skipped: there is nothing new to read.');
    else this.output.result(run, paragraphs(run.summary, toReview(run.facts) || 'It found no new fact.'));
  }
}

@SubCommand({ name: 'history', arguments: '[target]', description: 'List past reflections' })
class History extends PagedCommand {
  async run([target]: string[]): Promise<void> {
    const runs = await this.newest<ReflectionDto>('/api/reflection/runs', { target });
    this.output.result(runs, table(runs, RUNS, 'There has been no reflection.'));
  }
}

function toReview(count: number): string | false {
  return count > 0 && `To review: ${count}. See \`steward reflection facts\`.`;
}

@Command({
  name: 'reflection',
  description: 'Distil recent conversations into facts for you to review',
  subCommands: [ListTargets, TurnOn, TurnOff, RunNow, History, ListFacts, KeepFact, DiscardFact, EraseFact],
})
export class ReflectionCommand extends CommandGroup {}
