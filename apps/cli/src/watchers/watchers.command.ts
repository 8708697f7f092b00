import { Command, SubCommand } from 'nest-commander';
import type { WatcherDto, WatcherRunDto } from '../../../server/src/watchers/watchers.dto.js';
import { route } from '../api/route.js';
import { ApiCommand, CommandGroup } from '../commands/base.js';
import { Failure } from '../failure.js';
import { type Columns, oneLine, paragraphs, table, when } from '../terminal/layout.js';

const PROBLEM_LENGTH = 400;

const COLUMNS: Columns<WatcherDto> = {
  id: ({ id }) => id,
  kind: ({ kind, isWatching }) => (isWatching ? `${kind}, listening` : kind),
  runs: ({ period }) => period,
  state: stateOf,
  last: ({ lastRunAt }) => lastRunAt && when(lastRunAt),
  next: ({ nextDueAt }) => nextDueAt && when(nextDueAt),
  findings: ({ kind, openFindings }) => (kind === 'sentinel' ? openFindings : null),
};

function stateOf({ isPaused, isRunning, lastError, lastRunAt }: WatcherDto): string {
  if (isPaused) return 'paused';
  if (lastError) return 'failing';
  if (isRunning) return 'running';
  return lastRunAt ? 'ok' : 'new';
}

function problemsOf({ id, lastError, watchError }: WatcherDto): string[] {
  const problems = [
    lastError && `${id} failed: ${lastError}`,
    watchError && `${id} is not listening: ${watchError}`,
  ];
  return problems.flatMap((problem) => (problem ? oneLine(problem, PROBLEM_LENGTH) : []));
}

@SubCommand({ name: 'list', description: 'List the sentinels and sources, and how their last runs went' })
class ListWatchers extends ApiCommand {
  async run(): Promise<void> {
    const watchers = await this.api.get<WatcherDto[]>('/api/watchers');
    const rows = table(watchers, COLUMNS, 'No plugin has a watcher.');
    this.output.result(watchers, paragraphs(rows, watchers.flatMap(problemsOf).join('\n')));
  }
}

@SubCommand({
  name: 'run',
  arguments: '<id>',
  description: 'Run a sentinel or a source now, and wait for it',
})
class RunWatcher extends ApiCommand {
  async run([id]: [string]): Promise<void> {
    const outcome = await this.api.post<WatcherRunDto>(route`/api/watchers/${id}/run`).catch(asFailedRun);
    if (outcome.ok) this.output.result(outcome, 'It ran.');
    else this.output.refusal(outcome, outcome.error ?? '');
  }
}

/** A script reads `error`, whether the run failed or never began. */
function asFailedRun(error: unknown): WatcherRunDto {
  if (error instanceof Failure) return { ok: false, error: error.message };
  throw error;
}

@SubCommand({
  name: 'pause',
  arguments: '<id>',
  description: 'Stop running one. Its findings stay as they are',
})
class PauseWatcher extends ApiCommand {
  async run([id]: [string]): Promise<void> {
    this.output.result(await this.api.post<WatcherDto>(route`/api/watchers/${id}/pause`), 'Paused.');
  }
}

@SubCommand({ name: 'resume', arguments: '<id>', description: 'Run a paused one on its period again' })
class ResumeWatcher extends ApiCommand {
  async run([id]: [string]): Promise<void> {
    this.output.result(await this.api.post<WatcherDto>(route`/api/watchers/${id}/resume`), 'Resumed.');
  }
}

@Command({
  name: 'watchers',
  description: "Plugins' sentinels and sources, which run on a period with no model",
  subCommands: [ListWatchers, RunWatcher, PauseWatcher, ResumeWatcher],
})
export class WatchersCommand extends CommandGroup {}
