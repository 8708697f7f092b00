import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Clock, LiveEvents, newId, Refusal } from '#libs/kernel';
import { BatchEmbedder } from './batch-embedder.service.js';
import { EmbeddingLedger } from './embedding-ledger.service.js';
import type { Space } from './space.js';

export type EmbeddingChoice = Pick<Space, 'account' | 'model'>;

export interface EmbeddingStatus {
  choice: EmbeddingChoice | null;
  entries: number;
  embedded: number;
  /** Entries that the model would not take. They are found by their words. */
  refused: number;
  problem: string | null;
  retryAt: Date | null;
}

const UNTROUBLED = { failures: 0, problem: null, retryAt: null };

/** The owner's choice of the model that embeds memory. */
@Injectable()
export class Embeddings {
  constructor(
    private readonly dataSource: DataSource,
    private readonly ledger: EmbeddingLedger,
    private readonly batches: BatchEmbedder,
    private readonly events: LiveEvents,
    private readonly clock: Clock,
  ) {}

  async status(): Promise<EmbeddingStatus> {
    const { space, problem, retryAt } = await this.ledger.read();
    const [counts] = await this.dataSource.query<[Pick<EmbeddingStatus, 'entries' | 'embedded' | 'refused'>]>(
      `select (select count(*) from steward.memories)::int as entries,
         count(signs)::int as embedded, (count(*) - count(signs))::int as refused
       from steward.memory_signs`,
    );
    return { choice: space && { account: space.account, model: space.model }, ...counts, problem, retryAt };
  }

  /** Tries the model first. Choosing the same one again keeps its vectors, and takes up at once what is left. */
  async choose({ account, model }: EmbeddingChoice): Promise<EmbeddingStatus> {
    const probe = await this.batches.probe({ account, model });
    if (probe.kind === 'failed') throw new Refusal('invalid', probe.message);
    const { dimensions } = probe;
    await this.ledger.locked(async (tx, state) => {
      const { space } = state;
      const isSame = space?.account === account && space.model === model && space.dimensions === dimensions;
      await tx.manager.query('delete from steward.memory_signs where not $1 or signs is null', [isSame]);
      await this.ledger.update(tx, {
        ...UNTROUBLED,
        space: isSame ? space : { id: newId(), account, model, dimensions },
      });
      await this.ledger.wake(tx, state);
    });
    this.events.publish({ type: 'memory.changed' });
    return this.status();
  }

  async turnOff(): Promise<EmbeddingStatus> {
    await this.ledger.locked(async (tx) => {
      await tx.manager.query('delete from steward.memory_signs');
      await this.ledger.update(tx, { ...UNTROUBLED, space: null });
    });
    this.events.publish({ type: 'memory.changed' });
    return this.status();
  }

  async retryIfDue(): Promise<void> {
    const { retryAt } = await this.ledger.read();
    if (!retryAt || retryAt > this.clock.now()) return;
    await this.ledger.locked((tx, state) => this.ledger.wake(tx, state));
  }
}
