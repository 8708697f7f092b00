import { spawn, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { atEnd } from './clean-up.js';
import { type Environment, ROOT } from './scratch.js';

export const CLI = join(ROOT, 'dist/apps/cli/src/main.js');

export type Child = ReturnType<typeof startChild>;

/** A real process that sees none of the developer's own Steward settings. */
export function startChild(command: string[], env: Environment, stdio: StdioOptions = 'pipe') {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('STEWARD_'));
  const handle = spawn(command[0]!, command.slice(1), {
    env: { ...Object.fromEntries(inherited), STEWARD_PORT: '0', ...env },
    stdio,
  });
  const child = {
    process: handle,
    stdout: '',
    stderr: '',
    /** The exit status, or null after a signal. */
    exited: once(handle, 'close').then(() => handle.exitCode),
    signal(signal: NodeJS.Signals) {
      handle.kill(signal);
      return child.exited;
    },
  };
  handle.stdout!.setEncoding('utf8').on('data', (text: string) => (child.stdout += text));
  handle.stderr!.setEncoding('utf8').on('data', (text: string) => (child.stderr += text));
  atEnd(() => child.signal('SIGTERM'));
  return child;
}

interface CliOptions {
  home: string;
  env?: Environment;
  stdin?: string;
}

/** Starts the built CLI and leaves its input open. A test server will do as the options. */
export function startCli(args: string[], { home, env }: CliOptions) {
  return startChild([process.execPath, CLI, ...args], { ...env, STEWARD_HOME: home });
}

export async function runCli(args: string[], options: CliOptions) {
  const child = startCli(args, options);
  child.process.stdin!.end(options.stdin);
  const status = await child.exited;
  return { status, stdout: child.stdout, stderr: child.stderr, json: () => JSON.parse(child.stdout) };
}
