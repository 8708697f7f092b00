import { Injectable } from '@nestjs/common';
import {
  type Corpus,
  EVERY_AGENT,
  type FoundEntry,
  keyedText,
  type MemoryEntry,
  MemorySearch,
  MemoryService,
  REFLECTION_ID,
} from '#libs/memory';
import type { UntrustedSource } from '#libs/plugin-sdk';

export interface Recollection {
  at: Date;
  /** `reflection:<target>` for a summary, and `note` for a shared note. */
  source: string;
  text: string;
  /** Whose text, other than the owner's, was in view when it was written. */
  untrusted: UntrustedSource[];
}

export interface UserFact extends Pick<Recollection, 'text' | 'untrusted'> {
  category: string;
  score: number;
}

export interface HookSearch {
  query: string;
  limit: number;
  minSimilarity: number;
  /** Pays for the query's embedding. */
  plugin: string;
}

const MEMORIES: Corpus = { audiences: [EVERY_AGENT, REFLECTION_ID], type: 'note', withoutKeptFacts: true };
const FACTS: Corpus = { audiences: [EVERY_AGENT] };

/** Memory as hooks see it. It never holds what is private to an agent, or a fact that the owner has not kept. */
@Injectable()
export class Recollections {
  constructor(
    private readonly memory: MemoryService,
    private readonly search: MemorySearch,
  ) {}

  /** Reflection's summaries, the newest first. */
  async recent(limit: number): Promise<Recollection[]> {
    return (await this.memory.latestFor(REFLECTION_ID, limit)).map(recollectionOf);
  }

  /** Among reflection's summaries and the shared notes. */
  async searchMemories(request: HookSearch): Promise<(Recollection & { similarity: number })[]> {
    const found = await this.find(MEMORIES, request);
    return found.map((entry) => ({ ...recollectionOf(entry), similarity: entry.similarity }));
  }

  /** Among the kept facts, and the shared notes and preferences. */
  async searchFacts(request: HookSearch): Promise<UserFact[]> {
    const found = await this.find(FACTS, request);
    return found.map(({ key, text, kind, similarity, untrusted }) => ({
      text: keyedText({ key, text }),
      category: kind,
      score: similarity,
      untrusted,
    }));
  }

  private async find(corpus: Corpus, { plugin, ...request }: HookSearch): Promise<FoundEntry[]> {
    const { items } = await this.search.find({ ...request, corpus, payer: `plugin:${plugin}` });
    return items.toSorted((a, b) => b.similarity - a.similarity);
  }
}

function recollectionOf({ createdAt, agentId, kind, text, untrusted }: MemoryEntry): Recollection {
  return { at: createdAt, source: agentId === REFLECTION_ID ? kind : 'note', text, untrusted };
}
