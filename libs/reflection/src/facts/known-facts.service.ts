import { Injectable } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { searchTerms } from '#libs/database';
import { clip, Scrubber } from '#libs/kernel';
import { EVERY_AGENT, keyedText, MemorySearch } from '#libs/memory';
import type { UntrustedSource } from '#libs/plugin-sdk';
import type { Exchange } from '../distilling/exchange.js';

const MAX_TERMS = 300;
const PER_SOURCE = 25;
const MAX_LENGTH = 160;

interface Known {
  key?: string | null;
  text: string;
  untrusted: UntrustedSource[];
}

/** What a model is told not to propose again. Only it can tell a rewording from news, such as a change of mind. */
@Injectable()
export class KnownFacts {
  constructor(
    private readonly dataSource: DataSource,
    private readonly search: MemorySearch,
    private readonly scrubber: Scrubber,
  ) {}

  /** Those that share the most words with what the owner said. A marked one goes only into a call that is marked anyway. */
  async touching(batch: Exchange[], isMarked: boolean): Promise<string[]> {
    const terms = [...new Set(batch.flatMap(({ said }) => searchTerms(said)))].slice(0, MAX_TERMS);
    const remembered: Known[] = await this.search.touching({ audiences: [EVERY_AGENT] }, terms, PER_SOURCE);
    const unkept = await this.dataSource.query<Known[]>(
      `select text, untrusted from steward.reflection_facts where state <> 'kept'
       order by ts_rank(search, $1::tsquery) desc, id desc limit ${PER_SOURCE}`,
      [terms.join(' | ')],
    );
    return [...remembered, ...unkept]
      .filter(({ untrusted }) => isMarked || untrusted.length === 0)
      .map((entry) => clip(this.scrubber.text(keyedText(entry)), MAX_LENGTH));
  }
}
