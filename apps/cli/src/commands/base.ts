import { Injectable } from '@nestjs/common';
import { CommandRunner, Option } from 'nest-commander';
import { ApiClient } from '../api/api.client.js';
import type { Query } from '../api/route.js';
import { Output } from '../terminal/output.js';
import { wholeNumber } from './parsers.js';

const DEFAULT_LIMIT = 30;

/** A command that only holds others. */
export abstract class CommandGroup extends CommandRunner {
  async run([name]: string[]): Promise<void> {
    if (name === undefined) this.command.help({ error: true });
    const names = this.command.commands.map((command) => command.name());
    this.command.error(`unknown command '${name}'. Use one of: ${names.join(', ')}`);
  }
}

@Injectable()
export abstract class ApiCommand extends CommandRunner {
  constructor(
    protected readonly api: ApiClient,
    protected readonly output: Output,
  ) {
    super();
  }
}

/** A command that shows one end of a list that grows without end. */
export abstract class PagedCommand extends ApiCommand {
  private limit = DEFAULT_LIMIT;

  @Option({ flags: '--limit <count>', description: `How many to show (default: ${DEFAULT_LIMIT})` })
  setLimit(text: string): void {
    this.limit = wholeNumber(text, 1);
  }

  protected newest<Item>(path: string, query?: Query): Promise<Item[]> {
    return this.first('newest', path, query);
  }

  protected async first<Item>(end: 'newest' | 'oldest', path: string, query?: Query): Promise<Item[]> {
    const { items, next } = await this.api.list<Item>(path, query, this.limit);
    if (next) this.output.note(`These are the ${end} ${items.length}. Raise --limit to see more.`);
    return items;
  }
}
