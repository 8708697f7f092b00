import { Command, SubCommand } from 'nest-commander';
import type { GlanceDto, HomeDto } from '../../../server/src/home/home.dto.js';
import { ApiCommand, CommandGroup } from '../commands/base.js';
import { type Columns, table } from '../terminal/layout.js';

const COLUMNS: Columns<GlanceDto> = {
  id: ({ id }) => id,
  state: ({ state }) => state,
  title: ({ title }) => title,
  text: ({ text }) => text,
};

@SubCommand({ name: 'list', description: 'List every glance, and whether it is shown' })
class ListGlances extends ApiCommand {
  async run(): Promise<void> {
    const { glances } = await this.api.get<HomeDto>('/api/home');
    this.output.result(glances, table(glances, COLUMNS, 'No plugin has a glance.'));
  }
}

abstract class GlanceSwitch extends ApiCommand {
  protected abstract readonly isHidden: boolean;

  async run([id]: [string]): Promise<void> {
    const change = { id, isHidden: this.isHidden };
    await this.api.patch('/api/home/glances', change);
    this.output.result(change, this.isHidden ? 'Hidden.' : 'It is no longer hidden.');
  }
}

@SubCommand({ name: 'hide', arguments: '<id>', description: 'Take a glance off Home' })
class HideGlance extends GlanceSwitch {
  protected readonly isHidden = true;
}

@SubCommand({ name: 'show', arguments: '<id>', description: 'Bring a hidden glance back' })
class ShowGlance extends GlanceSwitch {
  protected readonly isHidden = false;
}

@Command({
  name: 'glances',
  description: 'The lines beside the date on Home',
  subCommands: [ListGlances, HideGlance, ShowGlance],
})
export class GlancesCommand extends CommandGroup {}
