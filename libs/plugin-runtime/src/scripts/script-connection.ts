import { setMaxListeners } from 'node:events';
import type { HostCall } from '#libs/kernel';
import type { Connection } from '../plugin-source.js';
import type { ScriptResult } from './run-to-end.js';
import type { ScriptRun } from './scripts.js';

type Run = (script: ScriptRun, signal: AbortSignal) => Promise<ScriptResult>;

/** The way to a hook plugin's code. It has no process between runs, and no entry but a script. */
export class ScriptConnection implements Connection {
  private readonly runs = new Set<Promise<unknown>>();
  private readonly stopping = new AbortController();
  private isRetired = false;

  constructor(private readonly run: Run) {
    setMaxListeners(0, this.stopping.signal);
  }

  start(): Promise<void> {
    return Promise.resolve();
  }

  async invoke(entry: string): Promise<never> {
    throw new Error(`A hook plugin has no ${entry}.`);
  }

  watch(): Promise<never> {
    return this.invoke('watch');
  }

  async runScript(script: ScriptRun, { signal }: HostCall): Promise<ScriptResult> {
    // Its files are deleted once the runs that had begun are over.
    if (this.isRetired) throw new Error('Its plugin has just been updated or switched off.');
    const running = this.run(script, AbortSignal.any([this.stopping.signal, ...(signal ? [signal] : [])]));
    this.runs.add(running);
    return running.finally(() => this.runs.delete(running));
  }

  async retire(): Promise<void> {
    this.isRetired = true;
    await Promise.allSettled(this.runs);
  }

  stop(): Promise<void> {
    this.stopping.abort(new Error('Its plugin was switched off, or Steward was shut down.'));
    return this.retire();
  }
}
