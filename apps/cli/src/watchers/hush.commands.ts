import { SubCommand } from 'nest-commander';
import type { AlertBoardDto } from '../../../server/src/watchers/alerts.dto.js';
import type { FindingCountDto } from '../../../server/src/watchers/findings.dto.js';
import { ApiCommand } from '../commands/base.js';
import { Failure } from '../failure.js';

abstract class HushCommand extends ApiCommand {
  protected async change(verb: string, ids: string[], done: string): Promise<void> {
    const changed = await this.api.post<FindingCountDto>(`/api/findings/${verb}`, { ids });
    if (changed.count === 0)
      throw new Failure('refused', 'No such finding is open. See: steward findings history');
    this.output.result(changed, `${done}: ${changed.count}.`);
  }
}

@SubCommand({ name: 'snooze', arguments: '<ids...>', description: 'Not now: put findings aside for a week' })
export class SnoozeFindings extends HushCommand {
  run(ids: string[]): Promise<void> {
    return this.change('snooze', ids, 'Put aside for a week');
  }
}

@SubCommand({
  name: 'dismiss',
  arguments: '<ids...>',
  description: 'Put findings aside until they are over and come back',
})
export class DismissFindings extends HushCommand {
  run(ids: string[]): Promise<void> {
    return this.change('dismiss', ids, 'Dismissed');
  }
}

@SubCommand({
  name: 'restore',
  arguments: '<ids...>',
  description: 'Bring back findings that were put aside',
})
export class RestoreFindings extends HushCommand {
  run(ids: string[]): Promise<void> {
    return this.change('restore', ids, 'Brought back');
  }
}

@SubCommand({ name: 'clear', description: 'Clear all: dismiss every alert' })
export class ClearAlerts extends ApiCommand {
  async run(): Promise<void> {
    let count = 0;
    let board: AlertBoardDto;
    do {
      board = await this.api.get<AlertBoardDto>('/api/alerts');
      const ids = board.alerts.flatMap(({ findings }) => findings.map(({ id }) => id));
      if (ids.length > 0)
        count += (await this.api.post<FindingCountDto>('/api/findings/dismiss', { ids })).count;
    } while (board.more > 0);
    this.output.result({ count }, count > 0 ? `Dismissed: ${count}.` : 'There are no alerts.');
  }
}
