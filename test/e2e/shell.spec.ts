import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { eventually, type SpawnedServer, spawnServer, tempFolder } from '../harness/index.js';

describe('the host plugin', () => {
  let server: SpawnedServer;
  let cwd: string;

  beforeAll(async () => {
    cwd = await tempFolder();
    server = await spawnServer({ env: { CLOUD_PASSWORD: 'not-for-commands' } });
  });

  async function request(command: string) {
    const { body } = await server.api.post('/api/tools/host.exec/call').send({ args: { command, cwd } });
    expect(body).toMatchObject({ reason: 'approval-required' });
    return `/api/approvals/${body.actionId}`;
  }

  it("runs a command once approved, without the server's settings", async () => {
    const approval = await request('touch ran; env');
    expect((await server.api.get(approval)).body.preview).toContain('touch ran; env');
    expect(existsSync(join(cwd, 'ran'))).toBe(false);

    await server.api.post(`${approval}/approve`).send({}).expect(200);
    const { output } = await eventually(async () => {
      const { body } = await server.api.get(approval);
      expect(body.state).toBe('succeeded');
      return body;
    });
    expect(output.stdout).toContain('TZ=UTC');
    expect(output.stdout).not.toMatch(/STEWARD_|CLOUD_PASSWORD/);
    expect(existsSync(join(cwd, 'ran'))).toBe(true);
  });

  it('shares no file that changed under its card, or that holds a secret', async () => {
    const path = join(cwd, 'notes.txt');
    const share = async () =>
      (await server.api.post('/api/tools/host.share_file/call').send({ args: { path } })).body;
    await writeFile(path, 'Shown.');
    const approval = `/api/approvals/${(await share()).actionId}`;
    await writeFile(path, 'Other.');
    await server.api.post(`${approval}/approve`).send({}).expect(200);
    await eventually(async () => expect((await server.api.get(approval)).body.state).toBe('refused'));

    await writeFile(path, server.token);
    expect(await share()).toMatchObject({ ok: false, message: expect.stringContaining('secrets') });
    expect((await server.api.get('/api/files')).body.items).toEqual([]);
  });

  it('ends a command with a server that is killed', async () => {
    const approval = await request(`trap '' HUP TERM; sleep 300 & echo $! > pid; wait`);
    await server.api.post(`${approval}/approve`).send({}).expect(200);
    const pid = await eventually(async () => {
      const text = await readFile(join(cwd, 'pid'), 'utf8');
      expect(text).toMatch(/^\d+\n$/);
      return text.trim();
    });
    expect(stateOf(pid)).toMatch(/^[RS]/);

    await server.kill9();
    // It stays listed as a zombie until its new parent reaps it.
    await eventually(() => expect(stateOf(pid)).toMatch(/^(Z|$)/));
  });
});

function stateOf(pid: string) {
  return spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout.trim();
}
