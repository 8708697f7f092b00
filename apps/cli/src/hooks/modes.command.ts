import { Command, SubCommand } from 'nest-commander';
import type { ModesDto } from '../../../server/src/hooks/modes.dto.js';
import { route } from '../api/route.js';
import { ApiCommand, CommandGroup } from '../commands/base.js';
import { table } from '../terminal/layout.js';

@SubCommand({ name: 'list', description: 'List the modes, and what you add to each' })
class ListModes extends ApiCommand {
  async run(): Promise<void> {
    const settings = await this.api.get<ModesDto>('/api/modes');
    const modes = table(
      settings.modes,
      { mode: ({ mode }) => mode, 'you add': ({ addition }) => addition },
      '',
    );
    this.output.result(settings, `${modes}\n\n${standingOf(settings)}`);
  }
}

@SubCommand({
  name: 'set',
  arguments: '<mode> <text>',
  description: 'Add your own words to turns in a mode. "" removes them',
})
class SetAddition extends ApiCommand {
  async run([mode, addition]: [string, string]): Promise<void> {
    this.output.result(await this.api.put<ModesDto>(route`/api/modes/${mode}`, { addition }), 'Saved.');
  }
}

@SubCommand({
  name: 'hooks',
  arguments: '<on|off>',
  description: 'Let post_inbound_signals hooks run, or not',
})
class SwitchHooks extends ApiCommand {
  async run([state]: [string]): Promise<void> {
    if (state !== 'on' && state !== 'off') this.command.error('say on or off');
    const settings = await this.api.patch<ModesDto>('/api/modes', { hooksEnabled: state === 'on' });
    this.output.result(settings, standingOf(settings));
  }
}

@Command({
  name: 'modes',
  description: 'What a turn is told in each conversation mode',
  subCommands: [ListModes, SetAddition, SwitchHooks],
})
export class ModesCommand extends CommandGroup {}

function standingOf({ hooksEnabled }: ModesDto): string {
  return hooksEnabled ? 'Hooks may change the mode and add to it.' : 'post_inbound_signals hooks do not run.';
}
