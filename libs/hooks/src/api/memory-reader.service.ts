import { Injectable } from '@nestjs/common';
import { clip } from '#libs/kernel';
import { RecalledSources } from '#libs/memory';
import { ProfileService } from '#libs/owner';
import { localDateString, type UntrustedSource } from '#libs/plugin-sdk';
import { type Recollection, Recollections } from '#libs/reflection';
import type { Caller } from './hook-token.entity.js';

interface Search {
  query: string;
  n: number;
  min_similarity: number;
}

/** Memory for hooks, under the hook spec's names. */
@Injectable()
export class MemoryReader {
  constructor(
    private readonly recollections: Recollections,
    private readonly recalled: RecalledSources,
    private readonly profile: ProfileService,
  ) {}

  async recent(caller: Caller, limit: number): Promise<object> {
    const found = await this.handOver(caller, await this.recollections.recent(limit));
    return { limit, count: found.length, memories: found.map((entry) => this.viewOf(entry)) };
  }

  async memories(caller: Caller, search: Search & { max_text_chars: number }): Promise<object> {
    const found = await this.handOver(
      caller,
      await this.recollections.searchMemories(requestOf(caller, search)),
    );
    const results = found.map((entry) => ({
      ...this.viewOf(entry),
      text: clip(entry.text, search.max_text_chars),
      collection: 'memories',
      similarity: entry.similarity,
    }));
    return { query: search.query, count: results.length, results };
  }

  async facts(caller: Caller, search: Search): Promise<object> {
    const found = await this.handOver(
      caller,
      await this.recollections.searchFacts(requestOf(caller, search)),
    );
    const results = found.map(({ text, category, score }) => ({ text, category, score }));
    return { query: search.query, count: results.length, results };
  }

  /** The hook may repeat them, so its conversation takes their marks. */
  private async handOver<Entry extends { untrusted: UntrustedSource[] }>(
    caller: Caller,
    entries: Entry[],
  ): Promise<Entry[]> {
    await this.recalled.report({ conversationId: caller.conversationId ?? undefined }, entries);
    return entries;
  }

  private viewOf({ at, source, text }: Recollection): object {
    return { date: localDateString(at, this.profile.current().timezone), source, text };
  }
}

function requestOf({ plugin }: Caller, search: Search): Parameters<Recollections['searchFacts']>[0] {
  return { plugin, query: search.query, limit: search.n, minSimilarity: search.min_similarity };
}
