import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { killGroup, messageOf, settlesWithin } from '#libs/kernel';

const MAX_OUTPUT_MEBIBYTES = 1;
const KEPT_ERROR_BYTES = 8_000;
const DRAIN_MS = 500;
const TOO_MUCH = `It printed more than the limit of ${MAX_OUTPUT_MEBIBYTES} MiB.`;

export interface Command {
  words: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
}

export interface ScriptResult {
  stdout: string;
  /** The end of it. */
  stderr: string;
  /** Null when it ended with status 0. `isCutOff` when the host ended it. */
  failure: { problem: string; isCutOff: boolean } | null;
}

/** Never rejects, and leaves nothing of the process group behind. */
export async function runToEnd(command: Command, signal: AbortSignal): Promise<ScriptResult> {
  const { words, cwd, env, timeoutMs } = command;
  const [program = '', ...args] = words;
  // Its input stays open and unused: the launcher takes its closing for the death of the host.
  const child = spawn(program, args, { cwd, env, detached: true });
  const ending = Promise.withResolvers<ScriptResult['failure']>();
  const cutOff = (problem: string): void => ending.resolve({ problem, isCutOff: true });
  const fail = (problem: string): void => ending.resolve({ problem, isCutOff: false });

  const stdout: Buffer[] = [];
  let stderr = Buffer.alloc(0);
  let written = 0;
  const fits = (chunk: Buffer): boolean => {
    written += chunk.length;
    if (written <= MAX_OUTPUT_MEBIBYTES * 2 ** 20) return true;
    cutOff(TOO_MUCH);
    return false;
  };
  child.stdout.on('data', (chunk: Buffer) => fits(chunk) && stdout.push(chunk));
  child.stderr.on('data', (chunk: Buffer) => {
    if (fits(chunk)) stderr = Buffer.concat([stderr, chunk]).subarray(-KEPT_ERROR_BYTES);
  });
  child.on('error', (error) => fail(`It could not be started: ${error.message}.`));
  child.on('exit', (status, killedBy) => {
    if (status === 0) ending.resolve(null);
    else fail(killedBy ? `It was ended by ${killedBy}.` : `It ended with status ${status}.`);
  });

  const closed = once(child, 'close').catch(() => undefined);
  const onAbort = (): void => cutOff(`It was stopped. ${messageOf(signal.reason)}`);
  const timer = setTimeout(() => cutOff(`It did not end within its ${timeoutMs / 1_000} s.`), timeoutMs);
  signal.addEventListener('abort', onAbort);
  if (signal.aborted) onAbort();

  const failure = await ending.promise;
  clearTimeout(timer);
  signal.removeEventListener('abort', onAbort);
  killGroup(child.pid);
  // A trusted script can leave the pipes with a process in another group.
  await settlesWithin(DRAIN_MS, closed);
  for (const stream of child.stdio) stream?.destroy();

  const overflow = written > MAX_OUTPUT_MEBIBYTES * 2 ** 20 ? { problem: TOO_MUCH, isCutOff: true } : null;
  return {
    stdout: Buffer.concat(stdout).toString(),
    stderr: stderr.toString(),
    failure: overflow ?? failure,
  };
}
