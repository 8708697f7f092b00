import { Option, SubCommand } from 'nest-commander';
import { loadConfig } from '#libs/kernel';
import { ApiCommand } from '../commands/base.js';
import { paragraphs } from '../terminal/layout.js';
import { cardText, differencesText, section, summaryText } from './plugin.view.js';

@SubCommand({
  name: 'describe',
  arguments: '<spec>',
  description: 'Import a package, confined, and show what it brings without installing it',
})
export class DescribePlugin extends ApiCommand {
  async run([spec]: [string], { trust = false }: { trust?: boolean }): Promise<void> {
    const { parseSpec } = await import('#libs/plugin-store');
    const { describePackage } = await import('#libs/plugin-lifecycle');
    const description = await describePackage(loadConfig(), await parseSpec(spec, process.cwd()), trust);
    const { card, requires, optional, summary, differences } = description;
    const listed = (ranges: Record<string, string>): string[] =>
      Object.entries(ranges).map((entry) => entry.join(' '));
    this.output.result(
      description,
      paragraphs(
        cardText(card, trust),
        section('It requires:', listed(requires)),
        section('It can use:', listed(optional)),
        summaryText(summary),
        differencesText(differences),
        'Nothing was installed.',
      ),
    );
  }

  @Option({ flags: '--trust', description: 'Import it unconfined' })
  trust(): boolean {
    return true;
  }
}
