import { Command, Option, SubCommand } from 'nest-commander';
import type { MemorySearchDto } from '../../../server/src/memory/search.dto.js';
import type { MemoryDto } from '../api/dtos.js';
import { route } from '../api/route.js';
import { wholeNumber } from '../commands/parsers.js';
import { type Columns, table } from '../terminal/layout.js';
import { textOrInput } from '../terminal/standard-input.js';
import { ApiCommand, CommandGroup, PagedCommand } from '../commands/base.js';
import { EmbeddingsCommand } from './embeddings.command.js';

const COLUMNS: Columns<MemoryDto> = {
  id: ({ id }) => id,
  by: ({ agentId }) => agentId,
  scope: ({ scope, untrusted }) => (untrusted.length > 0 ? `${scope}, untrusted` : scope),
  text: ({ key, text }) => (key ? `${key}: ${text}` : text),
};

@SubCommand({
  name: 'list',
  arguments: '[words...]',
  description: 'List memories, or those with these words',
})
class ListMemories extends PagedCommand {
  async run(words: string[], { agent }: { agent?: string }): Promise<void> {
    const memories = await this.newest<MemoryDto>('/api/memory', {
      q: words.join(' ') || undefined,
      agentId: agent,
    });
    this.output.result(memories, table(memories, COLUMNS, 'There are no such memories.'));
  }

  @Option({ flags: '--agent <id>', description: 'Only those that this agent wrote' })
  agent(id: string): string {
    return id;
  }
}

@SubCommand({
  name: 'search',
  arguments: '<words...>',
  description: 'Show the best matches, as an agent finds them',
})
class SearchMemories extends ApiCommand {
  async run(words: string[], { limit = 10 }: { limit?: number }): Promise<void> {
    const found = await this.api.get<MemorySearchDto>('/api/memory/search', { q: words.join(' '), limit });
    if (found.problem) this.output.note(`Only words were matched. ${found.problem}`);
    this.output.result(found, table<MemoryDto>(found.items, COLUMNS, 'Nothing matches.'));
  }

  @Option({ flags: '--limit <count>', description: 'How many to show (default: 10)' })
  limit(text: string): number {
    return wholeNumber(text, 1);
  }
}

@SubCommand({ name: 'add', arguments: '<text>', description: 'Give every agent something to remember' })
class AddMemory extends ApiCommand {
  async run([text]: [string], { key }: { key?: string }): Promise<void> {
    const memory = await this.api.post<MemoryDto>('/api/memory', { text: await textOrInput(text), key });
    this.output.result(memory, `Remembered as ${memory.id}.`);
  }

  @Option({ flags: '--key <name>', description: 'Store it as the preference of this name' })
  key(name: string): string {
    return name;
  }
}

@SubCommand({ name: 'correct', arguments: '<id> <text>', description: "Replace a memory's text" })
class CorrectMemory extends ApiCommand {
  async run([id, text]: [string, string]): Promise<void> {
    const memory = await this.api.patch<MemoryDto>(route`/api/memory/${id}`, {
      text: await textOrInput(text),
    });
    this.output.result(memory, 'Corrected.');
  }
}

@SubCommand({ name: 'forget', arguments: '<id>', description: 'Delete a memory' })
class ForgetMemory extends ApiCommand {
  async run([id]: [string]): Promise<void> {
    await this.api.delete(route`/api/memory/${id}`);
    this.output.result({ id }, 'Forgotten.');
  }
}

@Command({
  name: 'memory',
  description: 'Read and correct what agents remember',
  subCommands: [ListMemories, SearchMemories, AddMemory, CorrectMemory, ForgetMemory, EmbeddingsCommand],
})
export class MemoryCommand extends CommandGroup {}
