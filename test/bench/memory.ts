import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BySide } from './driver.ts';

/** Long enough for unused database connections to close, and for V8 to hand memory back. */
const IDLE_MS = 30_000;

/** Proportional set size in MiB, which counts Postgres's shared memory once. Only Linux reports it. */
export async function idleMemory(roots: BySide<number[]>): Promise<BySide<number> | undefined> {
  if (process.platform !== 'linux') return undefined;
  await sleep(IDLE_MS);
  return { steward: mebibytesOf(roots.steward), floor: mebibytesOf(roots.floor) };
}

function mebibytesOf(roots: number[]) {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' });
  const processes = Array.from(table.matchAll(/(\d+) +(\d+)/g), ([, pid, parent]) => [
    Number(pid),
    Number(parent),
  ]);
  const family = new Set(roots);
  let kibibytes = 0;
  for (const member of family) {
    for (const [pid, parent] of processes) if (parent === member) family.add(pid!);
    kibibytes += Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${member}/smaps_rollup`, 'utf8'))![1]);
  }
  return kibibytes / 1024;
}
