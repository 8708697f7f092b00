import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { freshSettings, runCli, startTestServer, tempFolder } from '../../harness/index.js';
import { takePort } from './listener.js';

async function doctor(options: Parameters<typeof runCli>[1]) {
  const { status, json } = await runCli(['doctor', '--json'], options);
  const checks: { name: string; status: string; detail: string; fix: string | null }[] = json();
  expect(checks.filter((check) => check.status !== 'ok' && !check.fix)).toEqual([]);
  return { status, checks: Object.fromEntries(checks.map((check) => [check.name, check])) };
}

describe('with the server down', () => {
  it('passes a new home, and says what to do next', async () => {
    const { status, checks } = await doctor({ home: await tempFolder() });

    expect(status).toBe(0);
    expect(checks).toMatchObject({
      home: { status: 'ok' },
      database: { status: 'warn', fix: 'Start Steward, or run: steward migrate' },
      server: { status: 'warn', fix: 'Start it with: steward serve' },
    });
  });

  it('names a bad setting', async () => {
    const { status, stdout } = await runCli(['doctor'], {
      home: await tempFolder(),
      env: { STEWARD_TZ: 'Nowhere' },
    });

    expect(status).toBe(1);
    expect(stdout).toMatch(/✗ settings: STEWARD_TZ must be .*\n {2}Correct the variable/);
  });

  it('finds a taken port and a silent database in one go', async () => {
    const port = await takePort();
    const env = await freshSettings({
      STEWARD_PORT: port,
      STEWARD_DATABASE_URL: `postgres://me@127.0.0.1:${port}/mine`,
    });
    const { status, checks } = await doctor({ home: env.STEWARD_HOME, env });

    expect(status).toBe(1);
    expect(checks).toMatchObject({
      address: {
        status: 'fail',
        detail: `Port ${port} on 127.0.0.1 is taken.`,
        fix: expect.stringMatching('STEWARD_PORT'),
      },
      database: { status: 'fail', fix: expect.stringMatching('STEWARD_DATABASE_URL') },
    });
  });
});

it('asks a running server about its plugins and agents', async () => {
  const server = await startTestServer();
  const file = join(server.home, 'agents/broken/agent.md');
  await mkdir(join(file, '..'));
  await writeFile(file, '---\nname: [\n---\n');

  const { status, checks } = await doctor(server);

  expect(status).toBe(0);
  expect(checks).toMatchObject({
    database: { status: 'ok' },
    server: { status: 'ok' },
    python: { detail: expect.stringMatching(/hook plugin/i) },
    'plugin host': { status: 'ok', detail: expect.stringContaining('built-in') },
    'agent assistant': { status: 'warn', fix: expect.stringContaining('steward accounts add') },
    'agent broken': { status: 'warn', fix: `Correct ${file}.` },
  });
});
