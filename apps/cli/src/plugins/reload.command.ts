import { Option, SubCommand } from 'nest-commander';
import type { PluginDto, PluginReloadDto } from '../api/dtos.js';
import { ApiCommand } from '../commands/base.js';
import { paragraphs } from '../terminal/layout.js';
import { reloadText } from './reload.view.js';

@SubCommand({ name: 'reload', description: 'Take up edits in the folders that hook plugins came from' })
export class ReloadPlugins extends ApiCommand {
  async run(_args: string[], { keepTrust }: { keepTrust?: boolean }): Promise<void> {
    const reloads = await this.api.post<PluginReloadDto[]>('/api/plugins/reload', { keepTrust });
    const plugins = await this.api.get<PluginDto[]>('/api/plugins');
    const trusted = plugins.filter(({ isolation }) => isolation === 'trusted').map(({ name }) => name);
    const text =
      paragraphs(...reloads.map((reload) => reloadText(reload, trusted.includes(reload.name)))) ||
      'No hook plugin came from a folder. Install one with: steward plugins install <folder>';
    const has = (status: PluginReloadDto['status']): boolean => reloads.some((one) => one.status === status);
    if (has('refused')) this.output.refusal(reloads, text);
    else if (has('staged')) this.output.staged(reloads, text);
    else this.output.result(reloads, text);
  }

  @Option({ flags: '--keep-trust', description: 'Let a trusted plugin stay trusted with its changed files' })
  keepTrust(): boolean {
    return true;
  }
}
