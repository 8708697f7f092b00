import { Command, Option, SubCommand } from 'nest-commander';
import { ApiClient } from '../api/api.client.js';
import type { RunDto, TraceDto } from '../api/dtos.js';
import { route } from '../api/route.js';
import { RunWaiter } from '../api/run-waiter.js';
import { type Columns, table, when } from '../terminal/layout.js';
import { Output } from '../terminal/output.js';
import { runDetails, traceDetails } from '../views/run.view.js';
import { ApiCommand, CommandGroup, PagedCommand } from './base.js';

const COLUMNS: Columns<RunDto> = {
  id: ({ id }) => id,
  started: ({ createdAt }) => when(createdAt),
  agent: ({ agentId }) => agentId,
  status: ({ status }) => status,
  message: ({ input }) => input,
};

@SubCommand({ name: 'list', description: 'List runs, newest first' })
class ListRuns extends PagedCommand {
  async run(_args: string[], { agent, status }: { agent?: string; status?: string }): Promise<void> {
    const runs = await this.newest<RunDto>('/api/runs', { agentId: agent, status });
    this.output.result(runs, table(runs, COLUMNS, 'There are no such runs.'));
  }

  @Option({ flags: '--agent <id>', description: "Only this agent's" })
  agent(id: string): string {
    return id;
  }

  @Option({ flags: '--status <status>', description: 'Only those with this status' })
  status(status: string): string {
    return status;
  }
}

@SubCommand({ name: 'show', arguments: '<id>', description: "Show a run's status and answer" })
class ShowRun extends ApiCommand {
  constructor(
    api: ApiClient,
    output: Output,
    private readonly waiter: RunWaiter,
  ) {
    super(api, output);
  }

  async run([id]: [string], { wait }: { wait?: true }): Promise<void> {
    const run = await (wait ? this.waiter.atRest(id) : this.api.get<RunDto>(route`/api/runs/${id}`));
    this.output.result({ status: run.status, text: run.text }, runDetails(run));
  }

  @Option({ flags: '--wait', description: 'Wait until it ends or needs an approval' })
  wait(): boolean {
    return true;
  }
}

@SubCommand({
  name: 'trace',
  arguments: '<id>',
  description: "Show a run's steps, tools, timings and tokens",
})
class TraceRun extends ApiCommand {
  async run([id]: [string]): Promise<void> {
    const trace = await this.api.get<TraceDto>(route`/api/runs/${id}/trace`);
    this.output.result(trace, traceDetails(trace));
  }
}

@SubCommand({ name: 'stop', arguments: '<id>', description: 'Stop a run' })
class StopRun extends ApiCommand {
  async run([id]: [string]): Promise<void> {
    const { status } = await this.api.post<RunDto>(route`/api/runs/${id}/stop`);
    this.output.result({ id, status }, `The run is ${status}.`);
  }
}

@Command({
  name: 'runs',
  description: 'Follow what agents do',
  subCommands: [ListRuns, ShowRun, TraceRun, StopRun],
})
export class RunsCommand extends CommandGroup {}
