import pLimit from 'p-limit';
import { Refusal } from '#libs/kernel';

const MAX_IN_FLIGHT = 8;
const MAX_WAITING = 256;
const MAX_HELD_BYTES = 64 * 1024 * 1024;

/** One plugin's requests: a few at a time, and a line of bounded length and weight for the rest. */
export class Lane {
  private readonly limit = pLimit(MAX_IN_FLIGHT);
  private heldBytes = 0;

  async run<T>(bodyBytes: number, send: () => Promise<T>): Promise<T> {
    if (this.limit.pendingCount >= MAX_WAITING || this.heldBytes + bodyBytes > MAX_HELD_BYTES) {
      throw new Refusal(
        'too-many',
        `A plugin can have ${MAX_IN_FLIGHT} requests in flight and ${MAX_WAITING} waiting, with 64 MiB of bodies in all. Let some finish first.`,
      );
    }
    this.heldBytes += bodyBytes;
    try {
      return await this.limit(send);
    } finally {
      this.heldBytes -= bodyBytes;
    }
  }
}
