import { Option, SubCommand } from 'nest-commander';
import type { EmbeddingStatusDto } from '../../../server/src/memory/search.dto.js';
import { ApiCommand } from '../commands/base.js';
import { count, fields, when } from '../terminal/layout.js';

const PATH = '/api/memory/embeddings';

@SubCommand({
  name: 'embeddings',
  arguments: '[account] [model]',
  description: 'Show or choose the model that lets memory be searched by meaning',
})
export class EmbeddingsCommand extends ApiCommand {
  async run([account, model]: string[], { off }: { off?: boolean }): Promise<void> {
    if (account && (off || !model)) this.command.error('give an account and a model, or --off');
    if (off) await this.api.delete(PATH);
    if (account) await this.api.put(PATH, { account, model });
    const status = await this.api.get<EmbeddingStatusDto>(PATH);
    this.output.result(status, textOf(status));
  }

  @Option({ flags: '--off', description: 'Search by words alone, and delete the vectors' })
  off(): boolean {
    return true;
  }
}

function textOf({ choice, entries, embedded, refused, problem, retryAt }: EmbeddingStatusDto): string {
  if (!choice)
    return 'Memory is searched by words alone. Give an account and a model to search by meaning too.';
  return fields({
    Model: `${choice.model}, of the account ${choice.account}`,
    Embedded: `${count(embedded)} of ${count(entries)}`,
    Refused: refused > 0 ? `${count(refused)}, which are found by their words` : null,
    Problem: problem,
    'Next try': retryAt && when(retryAt),
  });
}
