import { setTimeout as sleep } from 'node:timers/promises';
import type { ApiClient } from '../api/api.client.js';

const SHORTEST_WAIT_MS = 30;
const LONGEST_WAIT_MS = 1_000;

/**
 * Says when to look again. The live events serve only as a doorbell, so one that is lost to a restart, or that
 * another server sent, costs a second and never a word.
 */
export class ChangeFeed implements Disposable {
  private readonly closing = new AbortController();
  private bell = new AbortController();
  private isListening = false;

  constructor(private readonly api: ApiClient) {}

  async next(): Promise<void> {
    if (!this.isListening) void this.listen();
    await sleep(SHORTEST_WAIT_MS);
    await sleep(LONGEST_WAIT_MS, undefined, { signal: this.bell.signal }).catch(() => undefined);
    this.bell = new AbortController();
  }

  [Symbol.dispose](): void {
    this.closing.abort();
    this.bell.abort();
  }

  private async listen(): Promise<void> {
    this.isListening = true;
    try {
      const { body } = await this.api.request('/api/events', { signal: this.closing.signal });
      await body?.pipeTo(new WritableStream({ write: () => this.bell.abort() }));
    } catch {
      // The next wait connects again, and the read that follows it reports a server that is down.
    }
    this.isListening = false;
  }
}
