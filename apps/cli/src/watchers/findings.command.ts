import { Command, Option, SubCommand } from 'nest-commander';
import type { FindingDto } from '../../../server/src/watchers/findings.dto.js';
import { route } from '../api/route.js';
import { ApiCommand, CommandGroup, PagedCommand } from '../commands/base.js';
import { table } from '../terminal/layout.js';
import { ActOnFinding, AskAboutFindings } from './act.commands.js';
import { FINDING_COLUMNS, findingText } from './finding.view.js';
import { ClearAlerts, DismissFindings, RestoreFindings, SnoozeFindings } from './hush.commands.js';
import { ListMutes, MuteFinding, Unmute } from './mute.commands.js';

@SubCommand({ name: 'list', description: 'List the open findings' })
class ListFindings extends ApiCommand {
  async run(_: string[], { aside }: { aside?: boolean }): Promise<void> {
    const { items } = await this.api.list<FindingDto>('/api/findings', { view: aside ? 'aside' : 'open' });
    this.output.result(
      items,
      table(items, FINDING_COLUMNS, aside ? 'Nothing is put aside.' : 'No finding is open.'),
    );
  }

  @Option({ flags: '--aside', description: 'Those that you snoozed or dismissed, instead' })
  aside(): boolean {
    return true;
  }
}

@SubCommand({ name: 'history', description: 'List the newest findings, resolved and muted ones too' })
class FindingHistory extends PagedCommand {
  async run(): Promise<void> {
    const findings = await this.newest<FindingDto>('/api/findings', { view: 'all' });
    this.output.result(findings, table(findings, FINDING_COLUMNS, 'Nothing has been found yet.'));
  }
}

@SubCommand({ name: 'show', arguments: '<id>', description: 'Show a finding and its numbered actions' })
class ShowFinding extends ApiCommand {
  async run([id]: [string]): Promise<void> {
    const finding = await this.api.get<FindingDto>(route`/api/findings/${id}`);
    this.output.result(finding, findingText(finding));
  }
}

@Command({
  name: 'findings',
  description: 'What the sentinels have found. The urgent ones are the alerts',
  subCommands: [
    ListFindings,
    FindingHistory,
    ShowFinding,
    ActOnFinding,
    AskAboutFindings,
    SnoozeFindings,
    DismissFindings,
    ClearAlerts,
    RestoreFindings,
    MuteFinding,
    ListMutes,
    Unmute,
  ],
})
export class FindingsCommand extends CommandGroup {}
