import { spawnSync } from 'node:child_process';
import { mkdir, mkdtemp, readFile, realpath, rm, symlink } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { isToolRefusal } from 'steward-host/plugin';
import { CappedOutput } from './capped-output.js';
import { cleanEnvironment } from './environment.js';
import { type Plan, planOf, previewOf } from './plan.js';
import { runCommand } from './run-command.js';

let folder: string;

beforeAll(async () => {
  folder = await realpath(await mkdtemp(join(tmpdir(), 'shell café ')));
});

afterAll(() => rm(folder, { recursive: true }));

function run(
  command: string,
  { timeoutSeconds = 30, signal }: Partial<Plan> & { signal?: AbortSignal } = {},
) {
  const environment = cleanEnvironment('Pacific/Auckland');
  return runCommand({ command, cwd: folder, timeoutSeconds }, { environment, scrub: (text) => text, signal });
}

/** A killed process that nobody has reaped yet is still listed, as a zombie. */
function isRunning(pid: string) {
  const state = spawnSync('ps', ['-o', 'stat=', '-p', pid.trim()], { encoding: 'utf8' }).stdout.trim();
  return state !== '' && !state.startsWith('Z');
}

async function expectEnded(pid: string) {
  expect(pid).toMatch(/^\d+\s*$/);
  for (let tries = 0; tries < 100 && isRunning(pid); tries++)
    await new Promise((done) => setTimeout(done, 50));
  expect(isRunning(pid)).toBe(false);
}

describe('a command', () => {
  it('gives its exit code and both outputs', async () => {
    expect(await run('pwd; echo "größe" >&2; exit 3')).toEqual({
      exitCode: 3,
      stdout: `${folder}\n`,
      stderr: 'größe\n',
    });
  });

  it('reaches bash as it was written', async () => {
    const { stdout } = await run(`words=("a b" '$1'); printf '%s|' "\${words[@]}" "$#"`);
    expect(stdout).toBe('a b|$1|0|');
    expect((await run('--version')).exitCode).toBe(127);
  });

  it("sees nothing of the server's environment", async () => {
    const { stdout } = await run('env');
    const names = stdout.split('\n').map((line) => line.replace(/=.*/, ''));
    const ownOfBash = ['', '_', 'PWD', 'OLDPWD', 'SHLVL'];
    expect(names.filter((name) => !ownOfBash.includes(name)).toSorted()).toEqual([
      'HOME',
      'LANG',
      'PATH',
      'TERM',
      'TZ',
    ]);
    expect(stdout).toContain('TZ=Pacific/Auckland');
  });

  it('does not wait for input, or for its watcher', async () => {
    expect(await run('cat; wait; echo through')).toMatchObject({ exitCode: 0, stdout: 'through\n' });
  });

  it('keeps both ends of a flood', async () => {
    const { stdout } = await run('seq 1 2000000');
    expect(stdout.length).toBeLessThan(16_100);
    expect(stdout).toMatch(/^1\n2\n.*\[14872896 characters left out\].*\n2000000\n$/s);
  });

  it('is ended at its timeout with what it wrote, even if it ignores SIGTERM', async () => {
    const result = await run(`trap '' TERM; sleep 600 & echo $!; wait`, { timeoutSeconds: 1 });
    expect(result).toMatchObject({ exitCode: null, signal: 'SIGKILL', timedOut: true });
    await expectEnded(result.stdout);
  });

  it('leaves nothing running after a normal exit', async () => {
    const result = await run(`trap '' TERM; nohup sleep 600 >/dev/null 2>&1 & echo $!`);
    expect(result.exitCode).toBe(0);
    await expectEnded(result.stdout);
  });

  it('is ended by a stop', async () => {
    const stop = new AbortController();
    const running = run('sleep 600 & echo $! > stopped.pid; wait', { signal: stop.signal });
    const pid = await run('until [ -s stopped.pid ]; do sleep 0.05; done').then(() =>
      readFile(join(folder, 'stopped.pid'), 'utf8'),
    );
    expect(isRunning(pid)).toBe(true);
    stop.abort(new Error('Stopped.'));
    await expect(running).rejects.toThrow('Stopped.');
    await expectEnded(pid);
  });
});

describe('capped output', () => {
  const secret = 'tok-0123456789abcdef';
  const scrub = (text: string) => text.replaceAll(secret, '*');

  it.each([7_990, 11_990, 37_990, 41_990])('shows no part of a secret that starts at %i', (start) => {
    const output = new CappedOutput();
    output.add('.'.repeat(start) + secret);
    output.add('.'.repeat(50_000 - start - secret.length));
    expect(output.text(scrub).replace(/\[\d+ characters left out\]/, '')).toMatch(/^[.*\n]+$/);
  });
});

describe('the plan', () => {
  it('names the real folder', async () => {
    await mkdir(join(folder, 'real'));
    await symlink('real', join(folder, 'alias'));
    expect(await planOf({ command: 'ls', cwd: 'alias' }, folder)).toEqual({
      command: 'ls',
      cwd: join(folder, 'real'),
      timeoutSeconds: 60,
    });
    expect((await planOf({ command: 'ls', cwd: '~' }, folder)).cwd).toBe(await realpath(homedir()));
  });

  it.each([{ command: ' \n' }, { command: 'ls', cwd: 'missing' }])(
    'refuses %j before asking',
    async (input) => {
      expect(isToolRefusal(await planOf(input, folder).catch((error: unknown) => error))).toBe(true);
    },
  );

  it('shows the characters that would hide part of a command', () => {
    const preview = previewOf({
      command: 'echo one\r\u001b[2Kecho\u202e\u3164 two\nls',
      cwd: '/a\nb',
      timeoutSeconds: 5,
    });
    expect(preview).toBe(
      'Run in /a\\nb, for up to 5 s:\necho one\\u{d}\\u{1b}[2Kecho\\u{202e}\\u{3164} two\nls',
    );
  });
});
