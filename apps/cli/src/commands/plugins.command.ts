import { Command, SubCommand } from 'nest-commander';
import type { PluginDto } from '../api/dtos.js';
import { isUnreachable } from '../failure.js';
import { type Columns, table } from '../terminal/layout.js';
import { ApiCommand, CommandGroup } from './base.js';

type Plugin = Omit<PluginDto, 'state' | 'tools'> & { state: PluginDto['state'] | 'not-loaded' };

const COLUMNS: Columns<Plugin> = {
  name: ({ name }) => name,
  version: ({ version }) => version,
  state: ({ state }) => state,
  isolation: ({ isolation }) => isolation,
  about: ({ problem, description }) => problem ?? description,
};

@SubCommand({ name: 'list', description: 'List the plugins, and whether each is loaded' })
class ListPlugins extends ApiCommand {
  async run(): Promise<void> {
    const plugins = await this.api.get<Plugin[]>('/api/plugins').catch((error: unknown) => {
      if (!isUnreachable(error)) throw error;
      this.output.note(error.message);
      return pluginsOnDisk();
    });
    this.output.result(
      plugins.map(({ name, version, format, state, isolation }) => ({
        name,
        version,
        format,
        state,
        isolation,
      })),
      table(plugins, COLUMNS, 'There are no plugins.'),
    );
  }
}

async function pluginsOnDisk(): Promise<Plugin[]> {
  const { builtInPlugins } = await import('#libs/plugin-runtime');
  return (await builtInPlugins()).map(({ name, version, description }) => ({
    name,
    version,
    description,
    format: 'manifest',
    isolation: 'built-in',
    state: 'not-loaded',
    problem: null,
  }));
}

@Command({ name: 'plugins', description: 'See the plugins', subCommands: [ListPlugins] })
export class PluginsCommand extends CommandGroup {}
