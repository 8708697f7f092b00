import { Option, SubCommand } from 'nest-commander';
import type { CatalogueDto, InstallableDto } from '../api/dtos.js';
import { ApiCommand } from '../commands/base.js';
import { type Columns, paragraphs, table } from '../terminal/layout.js';

const CATALOGUE = '/api/browse/catalogue';

const COLUMNS: Columns<InstallableDto> = {
  name: ({ name }) => name,
  'install as': ({ spec }) => spec,
  state: ({ standing, version }) =>
    ({ new: '', installed: 'installed', taken: 'name taken', update: `${version} is newer` })[standing],
  description: ({ description }) => description,
};

@SubCommand({
  name: 'browse',
  description: 'List the plugins that ship with Steward, and those of your catalogue',
})
export class BrowsePlugins extends ApiCommand {
  async run(): Promise<void> {
    const shipped = await this.api.get<InstallableDto[]>('/api/browse/shipped');
    const catalogue = await this.api.get<CatalogueDto>(CATALOGUE);
    const { url, problem, plugins } = catalogue;
    this.output.result(
      { shipped, catalogue },
      paragraphs(
        table(shipped, COLUMNS, 'No plugin ships with this Steward.'),
        url && (problem ?? `From ${url}:\n${table(plugins, COLUMNS, 'It lists nothing.')}`),
        'To read one before you approve it: steward plugins install <what is under "install as">',
      ),
    );
  }
}

@SubCommand({ name: 'catalogue', arguments: '[url]', description: 'Show or set the address of a catalogue' })
export class SetCatalogue extends ApiCommand {
  async run([given]: string[], { clear }: { clear?: boolean }): Promise<void> {
    if (clear && given) this.command.error('give an address or --clear, not both');
    if (clear) await this.api.delete(CATALOGUE);
    const catalogue = await (given
      ? this.api.put<CatalogueDto>(CATALOGUE, { url: given })
      : this.api.get<CatalogueDto>(CATALOGUE));
    const { url, problem } = catalogue;
    this.output.result(catalogue, problem ?? (url ? `The catalogue is ${url}` : 'There is no catalogue.'));
  }

  @Option({ flags: '--clear', description: 'Stop using it' })
  clear(): boolean {
    return true;
  }
}
