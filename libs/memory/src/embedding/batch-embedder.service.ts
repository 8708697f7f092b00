import { Injectable } from '@nestjs/common';
import { clip } from '#libs/kernel';
import { Embedder, type EmbeddingFailure } from '#libs/models';
import { misfitOf, type Space } from './space.js';

const AS_DOCUMENTS = { payer: 'steward:memory', purpose: 'document' } as const;
const PROBE = 'A short note.';
const SHORTEST_CUT = 250;

/** A vector is null for a text that the model will not take. */
export type Batch = { kind: 'embedded'; vectors: (number[] | null)[] } | EmbeddingFailure;

/** Embeds texts so that one which the model refuses holds up no other. */
@Injectable()
export class BatchEmbedder {
  constructor(private readonly embedder: Embedder) {}

  async probe({
    account,
    model,
  }: Pick<Space, 'account' | 'model'>): Promise<{ kind: 'works'; dimensions: number } | EmbeddingFailure> {
    const outcome = await this.embedder.embed({ ...AS_DOCUMENTS, account, model, texts: [PROBE] });
    return outcome.kind === 'failed' ? outcome : { kind: 'works', dimensions: outcome.vectors.flat().length };
  }

  async embed(space: Space, texts: string[], signal: AbortSignal): Promise<Batch> {
    const outcome = await this.ask(space, texts, signal);
    if (outcome.kind === 'embedded' || outcome.reason !== 'provider') return outcome;
    // Servers word a refused text in too many ways. If a plain one goes through, the fault may be in these.
    const plain = await this.ask(space, [PROBE], signal);
    if (plain.kind === 'failed') return outcome;
    return texts.length > 1 ? this.inHalves(space, texts, signal) : this.alone(space, texts.join(''), signal);
  }

  private async ask(space: Space, texts: string[], signal: AbortSignal): Promise<Batch> {
    const { account, model } = space;
    const outcome = await this.embedder.embed({ ...AS_DOCUMENTS, account, model, texts, signal });
    const message = outcome.kind === 'embedded' && misfitOf(space, outcome.vectors);
    return message ? { kind: 'failed', reason: 'provider', message } : outcome;
  }

  private async inHalves(space: Space, texts: string[], signal: AbortSignal): Promise<Batch> {
    const middle = Math.ceil(texts.length / 2);
    const first = await this.embed(space, texts.slice(0, middle), signal);
    if (first.kind === 'failed') return first;
    const second = await this.embed(space, texts.slice(middle), signal);
    if (second.kind === 'failed') return second;
    return { kind: 'embedded', vectors: [...first.vectors, ...second.vectors] };
  }

  /** It gets a second try as it is, in case the first failed by chance, and only then is it cut short. */
  private async alone(space: Space, text: string, signal: AbortSignal): Promise<Batch> {
    const again = await this.ask(space, [text], signal);
    if (again.kind === 'embedded' || again.reason !== 'provider') return again;
    if (text.length <= SHORTEST_CUT) return { kind: 'embedded', vectors: [null] };
    return this.embed(space, [clip(text, Math.ceil(text.length / 2))], signal);
  }
}
