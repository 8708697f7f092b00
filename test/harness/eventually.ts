import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats a check until it stops throwing, and returns its value. At the deadline its error stands. */
export async function eventually<T>(check: () => T | Promise<T>, timeoutMs = 20_000): Promise<T> {
  const start = performance.now();
  for (;;) {
    try {
      return await check();
    } catch (error) {
      const waitedMs = performance.now() - start;
      if (waitedMs > timeoutMs) throw error;
      // A long wait is often for the processor, which each check takes a share of.
      await sleep(Math.min(250, 40 + waitedMs / 10));
    }
  }
}
