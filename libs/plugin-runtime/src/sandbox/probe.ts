import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { access, constants } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { clip } from '#libs/kernel';
import { bubblewrapFlags } from './command-line.js';

const TIMEOUT_MS = 10_000;

export type Bubblewrap = { path: string; problem: null } | { path: null; problem: string };

/** Being installed is not enough: a container or a security module may forbid the namespaces. So it is tried. */
export async function findBubblewrap(candidates: string[]): Promise<Bubblewrap> {
  if (process.platform !== 'linux') return { path: null, problem: 'bubblewrap runs only on Linux.' };
  const path = await firstProgram(candidates);
  if (!path) return { path: null, problem: 'bubblewrap is not installed.' };

  const flags = [...bubblewrapFlags({ reads: [], writes: [] }), process.execPath, '--version'];
  const trial = spawn(path, flags, {
    env: {},
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    timeout: TIMEOUT_MS,
  });
  const [complaint, [status]] = await Promise.all([text(trial.stderr!), once(trial, 'exit')]);
  if (status === 0) return { path, problem: null };
  return {
    path: null,
    problem: `bubblewrap cannot make a sandbox here. ${clip(complaint.trim(), 300)}`.trim(),
  };
}

export async function firstProgram(candidates: string[]): Promise<string | undefined> {
  const checks = await Promise.allSettled(candidates.map((path) => access(path, constants.X_OK)));
  return candidates.find((_path, index) => checks[index]?.status === 'fulfilled');
}
