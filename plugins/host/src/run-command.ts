import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { CappedOutput } from './capped-output.js';
import type { Plan } from './plan.js';

const GRACE_MS = 2_000;

/**
 * Runs its first argument beside a watcher, which waits on descriptor 3 and kills the process group when
 * the other end closes. The kernel closes that end however the server dies, SIGKILL included.
 */
const WATCHED = `
  (trap '' HUP INT TERM; { read -r line <&3; kill -KILL 0; } >/dev/null 2>&1 &)
  exec bash -c -- "$1" 3<&-
`;

export interface Surroundings {
  environment: Record<string, string>;
  scrub: (text: string) => string;
  signal: AbortSignal | undefined;
}

export interface CommandResult {
  /** Null when a signal ended the command. */
  exitCode: number | null;
  signal?: string;
  timedOut?: true;
  stdout: string;
  stderr: string;
}

/** By the time it settles, the command's whole process group has been killed. */
export async function runCommand(
  plan: Plan,
  { environment, scrub, signal }: Surroundings,
): Promise<CommandResult> {
  signal?.throwIfAborted();
  const child = spawn('/bin/sh', ['-c', WATCHED, 'sh', plan.command], {
    cwd: plan.cwd,
    env: environment,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  await once(child, 'spawn');
  const stdout = capture(child.stdout);
  const stderr = capture(child.stderr);
  const exited = once(child, 'exit');
  const timedOut = !(await settlesWithin(exited, plan.timeoutSeconds * 1000, signal));

  signalGroup(child.pid, 'SIGTERM');
  await settlesWithin(Promise.all([exited, stdout.ended, stderr.ended]), GRACE_MS);
  signalGroup(child.pid, 'SIGKILL');
  await settlesWithin(exited, GRACE_MS);
  // A process that left the group may still hold the pipes open.
  for (const pipe of child.stdio) pipe?.destroy();

  signal?.throwIfAborted();
  return {
    exitCode: child.exitCode,
    ...(child.signalCode && { signal: child.signalCode }),
    ...(timedOut && { timedOut }),
    stdout: stdout.output.text(scrub),
    stderr: stderr.output.text(scrub),
  };
}

function capture(pipe: Readable | null): { output: CappedOutput; ended: Promise<unknown> } {
  const output = new CappedOutput();
  pipe?.setEncoding('utf8').on('data', (text: string) => output.add(text));
  return { output, ended: Promise.allSettled([pipe && finished(pipe)]) };
}

/** False when the time ran out, or the signal aborted, first. */
async function settlesWithin(
  work: Promise<unknown>,
  milliseconds: number,
  signal?: AbortSignal,
): Promise<boolean> {
  const over = new AbortController();
  const signals = signal ? [over.signal, signal] : [over.signal];
  const wait = sleep(milliseconds, false, { signal: AbortSignal.any(signals) }).catch(() => false);
  try {
    return await Promise.race([work.then(() => true), wait]);
  } finally {
    over.abort();
  }
}

function signalGroup(leader: number | undefined, signal: NodeJS.Signals): void {
  try {
    if (leader) process.kill(-leader, signal);
  } catch {
    // The group is already gone.
  }
}
