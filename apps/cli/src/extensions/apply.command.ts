import { Option, SubCommand } from 'nest-commander';
import { isId } from '#libs/kernel';
import { route } from '../api/route.js';
import { ApiCommand } from '../commands/base.js';
import { Failure } from '../failure.js';
import { oneLine } from '../terminal/layout.js';
import type { AppliedDto, ItemDetailDto, ItemDto } from './dtos.js';
import { itemText } from './item.view.js';

interface Options {
  integrity?: string;
  grant?: string[];
  trust?: boolean;
}

@SubCommand({
  name: 'apply',
  arguments: '<proposal>',
  description: 'Show a plugin that an agent proposed, by its id or name, and install it with --integrity',
})
export class ApplyPlugin extends ApiCommand {
  async run([proposal]: [string], { integrity, grant: grantTo, trust }: Options): Promise<void> {
    const id = isId(proposal) ? proposal : await this.idOf(proposal);
    if (integrity === undefined && !trust) return this.show(id, grantTo);

    const application = { integrity: integrity ?? '', grantTo, trust };
    const { plugin, grants } = await this.api.post<AppliedDto>(
      route`/api/extensions/${id}/apply`,
      application,
    );
    const lines = grants.map(({ agentId, problem }) =>
      problem ? `It could not be granted to ${agentId}. ${problem}` : `It is granted to ${agentId}.`,
    );
    const standing = plugin.state === 'ok' ? 'It is serving.' : (plugin.problem ?? `It is ${plugin.state}.`);
    const granted = lines.join('\n') || `No agent can use it until its grant names ${plugin.name}.*`;
    this.output.result(
      { ok: true, status: 'installed', ...plugin, grants },
      `Installed ${plugin.name} ${plugin.version} (${plugin.isolation}). ${standing}\n${granted}`,
    );
  }

  @Option({ flags: '--integrity <hash>', description: 'The hash that is shown under its code' })
  integrity(hash: string): string {
    return hash;
  }

  @Option({ flags: '--grant <agent>', description: 'Give it to that agent. May be repeated' })
  grant(agent: string, earlier: string[] = []): string[] {
    return [...earlier, agent];
  }

  @Option({ flags: '--trust', description: 'Refused: what an agent wrote always runs in the sandbox' })
  trust(): boolean {
    return true;
  }

  private async show(id: string, grantTo?: string[]): Promise<void> {
    const item = await this.api.get<ItemDetailDto>(route`/api/extensions/${id}`);
    if (!item.draft) throw new Failure('refused', 'That item is not a proposed plugin.');
    if (item.phase !== 'proposed')
      throw new Failure('refused', `That proposal is ${item.phase}, so it cannot be applied.`);
    this.output.staged({ ok: false, status: 'staged', ...item }, itemText(item, grantTo));
  }

  private async idOf(name: string): Promise<string> {
    const { items } = await this.api.list<ItemDto>('/api/extensions', { kind: 'plugin', phase: 'proposed' });
    const [match, ...others] = items.filter(({ title }) => title === name);
    if (match && others.length === 0) return match.id;
    const fault = match ? 'Several proposed plugins are' : 'No proposed plugin is';
    throw new Failure('refused', `${fault} called ${oneLine(name)}. Give an id from: steward extensions`);
  }
}
