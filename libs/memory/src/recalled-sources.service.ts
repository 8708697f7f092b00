import { Injectable } from '@nestjs/common';
import type { CallFacts, UntrustedSource } from '#libs/plugin-sdk';

type Listener = (conversationId: string, sources: UntrustedSource[]) => Promise<void>;

/** Reading an entry that was written under other people's text counts as reading that text. */
@Injectable()
export class RecalledSources {
  private readonly listeners: Listener[] = [];

  listen(listener: Listener): void {
    this.listeners.push(listener);
  }

  /** Await it before handing the entries over. */
  async report({ conversationId }: CallFacts, entries: { untrusted: UntrustedSource[] }[]): Promise<void> {
    const sources = entries.flatMap(({ untrusted }) => untrusted);
    if (!conversationId || sources.length === 0) return;
    for (const listener of this.listeners) await listener(conversationId, sources);
  }
}
