import { SubCommand } from 'nest-commander';
import { messageOf } from '#libs/kernel';
import type { PluginDetailDto, PluginDto, PluginManifestDto } from '../api/dtos.js';
import { route } from '../api/route.js';
import { ApiCommand } from '../commands/base.js';
import { isUnreachable } from '../failure.js';
import { type Columns, table } from '../terminal/layout.js';
import { disableOnDisk, type ListedPlugin, pluginsOnDisk } from './on-disk.js';
import { detailText } from './plugin.view.js';

const COLUMNS: Columns<ListedPlugin> = {
  name: ({ name }) => name,
  version: ({ version }) => version,
  state: ({ state }) => state,
  isolation: ({ isolation }) => isolation,
  about: ({ problem, setupNote, description }) =>
    problem ?? (setupNote ? `Needs setup: ${setupNote}` : description),
};

@SubCommand({ name: 'list', description: 'List the plugins, and whether each is loaded' })
export class ListPlugins extends ApiCommand {
  async run(): Promise<void> {
    const plugins: ListedPlugin[] = await this.api
      .get<PluginDto[]>('/api/plugins')
      .catch((error: unknown) => {
        if (!isUnreachable(error)) throw error;
        this.output.note(error.message);
        return pluginsOnDisk((problem) => this.output.note(problem));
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

@SubCommand({
  name: 'show',
  arguments: '<name>',
  description: 'Show what a plugin brings, and where it came from',
})
export class ShowPlugin extends ApiCommand {
  async run([name]: [string]): Promise<void> {
    const plugin = await this.api.get<PluginDetailDto>(route`/api/plugins/${name}`);
    const manifest = plugin.hooks ? await this.manifestOf(name) : undefined;
    this.output.result({ ...plugin, manifest }, detailText(plugin, manifest));
  }

  /** A plugin whose files are gone should still be shown. */
  private async manifestOf(name: string): Promise<string | undefined> {
    try {
      return (await this.api.get<PluginManifestDto>(route`/api/plugins/${name}/manifest`)).text;
    } catch (error) {
      this.output.note(messageOf(error));
      return undefined;
    }
  }
}

@SubCommand({ name: 'enable', arguments: '<name>', description: 'Turn a disabled plugin back on' })
export class EnablePlugin extends ApiCommand {
  async run([name]: [string]): Promise<void> {
    const { state, problem } = await this.api.post<PluginDto>(route`/api/plugins/${name}/enable`);
    this.output.result({ name, state }, `${name} is enabled. ${problem ?? 'It is serving.'}`);
  }
}

@SubCommand({
  name: 'disable',
  arguments: '<name>',
  description: 'Turn a plugin off, and keep all that it has',
})
export class DisablePlugin extends ApiCommand {
  async run([name]: [string]): Promise<void> {
    await this.api.post(route`/api/plugins/${name}/disable`).catch((error: unknown) => {
      if (!isUnreachable(error)) throw error;
      return disableOnDisk(name);
    });
    this.output.result({ name, state: 'disabled' }, `${name} is disabled. Its data and its grants are kept.`);
  }
}
