import type { ChildProcess } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { watchMemory } from '#libs/kernel';

/**
 * Aborts the work's signal once a process that it starts before its first `await` outgrows the limit.
 * esbuild has no such limit and does not show its process, so Node is asked.
 */
export async function withinMemory<T>(
  mebibytes: number,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const excess = new AbortController();
  const children: ChildProcess[] = [];
  const note = (message: unknown): void => void children.push((message as { process: ChildProcess }).process);
  subscribe('child_process', note);
  const result = Promise.try(work, excess.signal);
  unsubscribe('child_process', note);

  const onExcess = (): void => excess.abort(new Error(`It took more than ${mebibytes} MiB of memory.`));
  using watches = new DisposableStack();
  for (const { pid } of children) if (pid) watches.defer(watchMemory(pid, mebibytes, onExcess));
  return await result;
}
