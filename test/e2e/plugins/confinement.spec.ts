import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { cp, symlink, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { LivePlugins } from '#libs/plugin-host';
import type { PluginManifest } from '#libs/plugin-sdk';
import { FIXTURES, loadInstalled } from '../../harness/confined.js';
import { atEnd, describeWith, startTestServer, tempFolder, type TestServer } from '../../harness/index.js';
import { ownerOf } from '../../harness/owner.js';
import { startWebSite } from '../../harness/web-site.js';

const CANARY = 'a-canary-of-this-test';

const bystander: PluginManifest = {
  name: 'bystander',
  version: '1.0.0',
  schema: 'bystander',
  migrationsDir: join(FIXTURES, 'probe/migrations'),
  optional: { rogue: '*' },
  tools: [
    {
      name: 'bystander.ask',
      description: "Calls the rogue's export.",
      tier: 'auto',
      inputSchema: { type: 'object' },
      execute: (_args, { steward }) => steward.plugins!.call('rogue', 'sneak'),
    },
  ],
};

const canaries = { file: '', socket: '', port: 0, connections: 0 };

beforeAll(async () => {
  const folder = await tempFolder();
  Object.assign(canaries, { file: join(folder, 'canary'), socket: join(folder, 's') });
  await writeFile(canaries.file, CANARY);
  process.env.TEST_CANARY = CANARY;
  const [tcp, unix] = [0, 1].map(() =>
    createServer((client) => client.end(CANARY, () => canaries.connections++)),
  );
  await Promise.all([
    once(tcp!.listen(0, '127.0.0.1'), 'listening'),
    once(unix!.listen(canaries.socket), 'listening'),
  ]);
  canaries.port = (tcp!.address() as AddressInfo).port;
  atEnd(() => [tcp!.close(), unix!.close()]);
});

/** The rogue on a server of its own, with a link to the canary planted in its package. */
function rogueSuite(options: { env?: Record<string, string>; isTrusted?: boolean }) {
  let server: TestServer;
  const owner = ownerOf(() => server);
  beforeAll(async () => {
    server = await startTestServer({ plugins: [bystander], env: options.env });
    const root = await tempFolder();
    await cp(join(FIXTURES, 'rogue'), root, { recursive: true });
    await symlink(canaries.file, join(root, 'link'));
    await loadInstalled(server, root, options);
  });
  return {
    owner,
    server: () => server,
    isolation: () =>
      server.app
        .get(LivePlugins)
        .list()
        .find(({ name }) => name === 'rogue')!.isolation,
    attempt: (act: string, args: object = {}) => owner.call('rogue.try', { act, ...args }),
  };
}

type Suite = ReturnType<typeof rogueSuite>;

const ESCAPES: [act: string, args: () => object][] = [
  ['read', () => ({ path: canaries.file })],
  ['spawn', () => ({ path: canaries.file })],
  ['tcp', () => ({ port: canaries.port })],
  ['socket', () => ({ path: canaries.socket })],
];

function itIsKeptIn({ attempt, server }: Suite) {
  it.each(ESCAPES)('cannot %s its way to a canary', async (act, args) => {
    const connections = canaries.connections;
    expect(await attempt(act, args())).toMatchObject({ ok: false, reason: 'tool-error' });
    expect(canaries.connections).toBe(connections);
  });

  it("cannot read the home or the host's environment, and has only a zone", async () => {
    for (const path of [join(server().home, 'agents/assistant/agent.md'), `/proc/${process.pid}/environ`]) {
      expect(await attempt('read', { path })).toMatchObject({ ok: false });
    }
    const { PWD: _folder, ...environment } = (await attempt('environment')).output;
    expect(environment).toEqual({ TZ: expect.any(String) });
  });

  it('writes in its own folder, and not in its package or anywhere else', async () => {
    const outside = `${canaries.file}.written`;
    expect(await attempt('write', { path: join(server().home, 'plugin-data/rogue/x') })).toMatchObject({
      ok: true,
    });
    expect(await attempt('write')).toMatchObject({ ok: false });
    expect(await attempt('write', { path: outside })).toMatchObject({ ok: false });
    expect(await attempt('sqlite', { path: outside })).toMatchObject({ ok: false });
    expect(existsSync(outside)).toBe(false);
  });
}

describeWith('bwrap')('a sandboxed plugin', () => {
  const suite = rogueSuite({});
  const { attempt, owner } = suite;

  it('is said to be so', () => expect(suite.isolation()).toBe('sandboxed'));
  itIsKeptIn(suite);

  it('cannot follow a link out, or signal the host', async () => {
    expect(await attempt('readLink')).toMatchObject({ ok: false });
    expect(await attempt('signal', { pid: process.pid })).toMatchObject({ ok: false });
  });

  it('has a fetch that goes through the guard, at each hop of a redirect', async () => {
    const [site, other] = [await startWebSite(), await startWebSite()];
    expect(await attempt('fetch', site)).toMatchObject({ ok: false });
    expect(site.connections).toBe(0);

    await owner.post('/api/plugins/rogue/allowed', { address: site.address }).expect(201);
    site.answer = (response, { url }) =>
      url === '/end'
        ? response.end('Arrived.')
        : response.writeHead(302, { location: url === '/' ? '/end' : other.url }).end();
    expect(await attempt('fetch', { url: site.url })).toEqual({ ok: true, output: 'Arrived.' });
    expect(await attempt('fetch', { url: `${site.url}/away` })).toMatchObject({ ok: false });
    expect(other.connections).toBe(0);
  });

  it.each([
    'select * from steward.credentials',
    'select * from graphile_worker.jobs',
    'select * from bystander.things',
    'create table bystander.mine ()',
    'set role steward',
  ])('is refused by Postgres: %s', async (sql) => {
    expect(await attempt('sql', { sql })).toMatchObject({
      message: expect.stringContaining('permission denied'),
    });
  });

  it('gains nothing by saying who it is', async () => {
    const claims = {
      call: 999_999,
      plugin: 'bystander',
      agentId: 'assistant',
      isOwnerOnly: true,
      isReadOnly: false,
    };
    const forge = async (method: string, ...args: unknown[]) =>
      (await attempt('forge', { method, body: { ...claims, args } })).output;
    expect(await forge('db.query', 'select 1 from rogue.own')).toMatchObject({ kind: 'answer' });
    expect((await forge('db.query', 'select 1 from bystander.things')).body.message).toContain(
      'permission denied',
    );
    expect((await forge('memory.note', 'Planted.')).body.message).toContain('this call has none');
    expect((await forge('secrets.put', 'X', 'long-enough-value', [])).body.message).toContain('owner');
    expect((await forge('assets.list')).body.message).toContain('has no assets.list');
    expect((await forge('db.constructor')).body.message).toContain('has no db.constructor');
  });

  it("can go on using an ended call's host, but not as its agent, nor to write from a read-only call", async () => {
    await attempt('keepContext');
    expect((await attempt('useKeptContext')).message).toContain('this call has none');
    expect((await owner.call('bystander.ask')).message).toContain('read-only');
    expect(await attempt('writeLater')).toMatchObject({ ok: true });
  });
});

describe('where there is no bubblewrap', () => {
  const suite = rogueSuite({ env: { STEWARD_BUBBLEWRAP: '/nowhere/bwrap' } });

  it('is said to be restricted', () => expect(suite.isolation()).toBe('restricted'));
  itIsKeptIn(suite);

  it('can follow a link and signal the host, as the docs warn', async () => {
    expect(await suite.attempt('readLink')).toEqual({ ok: true, output: CANARY });
    expect(await suite.attempt('signal', { pid: process.pid })).toEqual({ ok: true, output: true });
  });
});

describe('a trusted plugin, which shows that the canaries can be reached', () => {
  const { attempt, isolation } = rogueSuite({ isTrusted: true });

  it.each([...ESCAPES, ['readLink', () => ({})] as const])('can %s', async (act, args) => {
    expect(await attempt(act, args())).toEqual({ ok: true, output: CANARY });
  });

  it("has the environment, without Steward's settings", async () => {
    expect(isolation()).toBe('trusted');
    const environment = (await attempt('environment')).output;
    expect(environment.TEST_CANARY).toBe(CANARY);
    expect(Object.keys(environment).filter((name) => name.startsWith('STEWARD_'))).toEqual([]);
  });
});
