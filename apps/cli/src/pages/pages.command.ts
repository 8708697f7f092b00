import { writeFile } from 'node:fs/promises';
import { Command, Option, SubCommand } from 'nest-commander';
import { messageOf } from '#libs/kernel';
import type { PageEntryDto, PluginPagesDto, PreviewCheckDto, PreviewLinkDto } from '../api/dtos.js';
import { route, withQuery } from '../api/route.js';
import { ApiCommand, CommandGroup } from '../commands/base.js';
import { Failure } from '../failure.js';
import { type Columns, paragraphs, table } from '../terminal/layout.js';
import { printableJson } from '../terminal/printable.js';

const PAGE_COLUMNS: Columns<PageEntryDto> = {
  plugin: ({ plugin }) => plugin,
  title: ({ title }) => title,
  address: (page) => `#${page.route}`,
};

const QUERY_COLUMNS: Columns<PluginPagesDto['queries'][number]> = {
  query: ({ name, sensitive }) => (sensitive ? `${name} (sensitive)` : name),
  parameters: ({ params }) => params.join(', '),
};

@SubCommand({ name: 'list', description: "List plugins' pages" })
class ListPages extends ApiCommand {
  async run(): Promise<void> {
    const pages = await this.api.get<PageEntryDto[]>('/api/pages');
    this.output.result(pages, table(pages, PAGE_COLUMNS, 'No plugin has a page.'));
  }
}

@SubCommand({ name: 'queries', arguments: '<plugin>', description: "List the reads behind a plugin's pages" })
class ListQueries extends ApiCommand {
  async run([plugin]: [string]): Promise<void> {
    const { queries } = await this.api.get<PluginPagesDto>(route`/api/pages/${plugin}`);
    this.output.result(queries, table(queries, QUERY_COLUMNS, `${plugin} has no queries.`));
  }
}

@SubCommand({
  name: 'query',
  arguments: '<plugin> <query> [name=value...]',
  description: 'Read what a page reads',
})
class AskQuery extends ApiCommand {
  async run(
    [plugin, query, ...pairs]: [string, string, ...string[]],
    { out }: { out?: string },
  ): Promise<void> {
    const params = Object.fromEntries(pairs.map((pair) => this.split(pair)));
    const response = await this.api.request(withQuery(route`/api/pages/${plugin}/${query}`, params), {});
    if (out) return this.save(out, await response.bytes());
    if (response.headers.has('content-disposition'))
      throw new Failure('refused', `${query} answers with a file. Say where to save it with --out.`);
    const answer: unknown = await response.json();
    this.output.result(answer, printableJson(answer, 2));
  }

  @Option({ flags: '--out <file>', description: 'Save the answer as a new file' })
  out(path: string): string {
    return path;
  }

  private split(pair: string): [name: string, value: string] {
    const [name = '', ...value] = pair.split('=');
    if (!name || value.length === 0) this.command.error(`"${pair}" is not name=value`);
    return [name, value.join('=')];
  }

  private async save(path: string, bytes: Uint8Array): Promise<void> {
    await writeFile(path, bytes, { flag: 'wx' }).catch((error: unknown) => {
      throw new Failure('refused', `${path} was not written: ${messageOf(error)}`);
    });
    this.output.result({ path }, `Saved ${path}.`);
  }
}

@SubCommand({
  name: 'preview',
  arguments: '<plugin> <name>',
  description: 'Print a link, good once, to an app that a plugin is running',
})
class LinkToPreview extends ApiCommand {
  async run([plugin, name]: [string, string]): Promise<void> {
    const { url } = await this.api.get<PreviewLinkDto>(route`/api/preview/${plugin}/${name}/link`);
    const check = await this.api.get<PreviewCheckDto>(route`/api/preview/${plugin}/${name}/check`);
    const outside = check.absoluteAssets.join(', ');
    this.output.result(
      { url, ...check },
      paragraphs(
        url,
        !check.ok && 'The app is not answering yet.',
        outside && `These will not load until the app is told its base path: ${outside}`,
      ),
    );
  }
}

@Command({
  name: 'pages',
  description: "Read plugins' pages, and open their previews",
  subCommands: [ListPages, ListQueries, AskQuery, LinkToPreview],
})
export class PagesCommand extends CommandGroup {}
