import { setTimeout as sleep } from 'node:timers/promises';

const INTERVAL_MS = 200;

/** V8's own limit leaves Buffers and WebAssembly out, so the resident size is watched. Returns the undo. */
export function watchMemory(pid: number, limitMebibytes: number, onExcess: () => void): () => void {
  const watching = new AbortController();
  const watch = async (): Promise<void> => {
    const { default: pidusage } = await import('pidusage');
    for (;;) {
      await sleep(INTERVAL_MS, undefined, { signal: watching.signal, ref: false });
      // A process that has gone cannot be measured, and its exit is reported elsewhere.
      const usage = await pidusage(pid).catch(() => undefined);
      if (usage && usage.memory > limitMebibytes * 1024 * 1024) return onExcess();
    }
  };
  watch().catch((error: unknown) => {
    if (!watching.signal.aborted) throw error;
  });
  return () => watching.abort();
}
