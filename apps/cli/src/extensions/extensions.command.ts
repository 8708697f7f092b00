import { Command, Option, SubCommand } from 'nest-commander';
import { route } from '../api/route.js';
import { ApiCommand, CommandGroup, PagedCommand } from '../commands/base.js';
import { indent, oneLine, paragraphs, table } from '../terminal/layout.js';
import type { ItemDetailDto, ItemDto, ItemPageDto } from './dtos.js';
import { ITEM_COLUMNS, itemText } from './item.view.js';

@SubCommand({
  name: 'list',
  description: 'List the work queue, the newest first',
  options: { isDefault: true },
})
class ListItems extends PagedCommand {
  async run(_args: string[], { kind, phase }: { kind?: string; phase?: string }): Promise<void> {
    const items = await this.newest<ItemDto>('/api/extensions', { kind, phase });
    this.output.result(items, table(items, ITEM_COLUMNS, 'Nothing is in the work queue.'));
  }

  @Option({ flags: '--kind <kind>', description: 'research, code, repair or plugin' })
  kind(kind: string): string {
    return kind;
  }

  @Option({ flags: '--phase <phase>', description: 'One phase, or open for all that have not ended' })
  phase(phase: string): string {
    return phase;
  }
}

@SubCommand({
  name: 'view',
  arguments: '<id>',
  description: 'Show an item, with its history and its report or code',
})
class ViewItem extends ApiCommand {
  async run([id]: [string]): Promise<void> {
    const item = await this.api.get<ItemDetailDto>(route`/api/extensions/${id}`);
    this.output.result(item, itemText(item));
  }
}

@SubCommand({
  name: 'delegate',
  arguments: '<agent> <task>',
  description: 'Have an agent do a task in the background',
})
class Delegate extends ApiCommand {
  async run([agent, task]: [string, string], { kind = 'research' }: { kind?: string }): Promise<void> {
    const item = await this.api.post<ItemDetailDto>('/api/extensions/delegations', { agent, kind, task });
    this.output.result(item, `It is queued. Follow it with: steward extensions view ${item.id}`);
  }

  @Option({ flags: '--kind <kind>', description: 'research or code (default: research)' })
  kind(kind: string): string {
    return kind;
  }
}

@SubCommand({
  name: 'cancel',
  arguments: '<id>',
  description: 'Stop a task, dismiss a repair, or reject a proposed plugin',
})
class CancelItem extends ApiCommand {
  async run([id]: [string], { reason }: { reason?: string }): Promise<void> {
    this.output.result(await this.api.post(route`/api/extensions/${id}/cancel`, { reason }), 'Cancelled.');
  }

  @Option({ flags: '--reason <text>', description: 'For the agent that asked' })
  reason(text: string): string {
    return text;
  }
}

@SubCommand({ name: 'check', description: "Run the doctor's checks now, and open or close repairs" })
class CheckNow extends ApiCommand {
  async run(): Promise<void> {
    const { items } = await this.api.post<ItemPageDto>('/api/extensions/check');
    const repairs = items.map(
      ({ title, detail, fix }) => `${oneLine(title)}\n${indent(`${detail}\n${fix}`)}`,
    );
    this.output.result(items, paragraphs(...repairs) || 'No repair is open.');
  }
}

@Command({
  name: 'extensions',
  description: 'Background tasks, repairs and proposed plugins. "extensions plugins" is "plugins"',
  subCommands: [ListItems, ViewItem, Delegate, CancelItem, CheckNow],
})
export class ExtensionsCommand extends CommandGroup {}
