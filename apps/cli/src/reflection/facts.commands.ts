import { Option, SubCommand } from 'nest-commander';
import type { ProposedFactDto } from '../../../server/src/reflection/facts.dto.js';
import { route } from '../api/route.js';
import { ApiCommand, PagedCommand } from '../commands/base.js';
import { indent, paragraphs } from '../terminal/layout.js';
import { textOrInput } from '../terminal/standard-input.js';

/** Never cut short, since the owner decides on all of it. */
function textOf({ id, state, category, text, untrusted }: ProposedFactDto): string {
  const mark = untrusted.length > 0 ? `  untrusted: ${untrusted.map(({ tool }) => tool).join(', ')}` : '';
  return `${id}  ${category}  ${state}${mark}\n${indent(text)}`;
}

@SubCommand({ name: 'facts', description: 'List the facts that wait for your review' })
export class ListFacts extends PagedCommand {
  async run(_args: string[], { all }: { all?: boolean }): Promise<void> {
    const facts = await this.newest<ProposedFactDto>('/api/reflection/facts', {
      state: all ? undefined : 'proposed',
    });
    this.output.result(facts, paragraphs(...facts.map(textOf)) || 'No fact is waiting.');
  }

  @Option({ flags: '--all', description: 'Those that were kept or discarded too' })
  all(): boolean {
    return true;
  }
}

@SubCommand({
  name: 'keep',
  arguments: '<id> [text]',
  description: 'Give a fact to every agent, as proposed or in your own words',
})
export class KeepFact extends ApiCommand {
  async run([id = '', text]: string[]): Promise<void> {
    const fact = await this.api.post<ProposedFactDto>(route`/api/reflection/facts/${id}/keep`, {
      text: text && (await textOrInput(text)),
    });
    this.output.result(fact, `Kept, as the memory ${fact.memoryId}.`);
  }
}

@SubCommand({
  name: 'discard',
  arguments: '<id>',
  description: 'Turn a fact down, so that it is not proposed again',
})
export class DiscardFact extends ApiCommand {
  async run([id]: [string]): Promise<void> {
    this.output.result(await this.api.post(route`/api/reflection/facts/${id}/discard`), 'Discarded.');
  }
}

@SubCommand({
  name: 'erase',
  arguments: '<id>',
  description: 'Delete a fact that is not kept, leaving no trace',
})
export class EraseFact extends ApiCommand {
  async run([id]: [string]): Promise<void> {
    await this.api.delete(route`/api/reflection/facts/${id}`);
    this.output.result({ id }, 'Erased.');
  }
}
