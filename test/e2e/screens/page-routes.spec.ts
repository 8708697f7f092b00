import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, expect, it } from '@jest/globals';
import { LiveEvents } from '#libs/kernel';
import { chatSuite } from '../../harness/chat-suite.js';
import { eventually, runCli } from '../../harness/index.js';
import { tempFolder } from '../../harness/scratch.js';
import { loadWithZod } from '../../harness/showroom.js';
import { apiOf } from '../../harness/test-server.js';
import { startWebSite } from '../../harness/web-site.js';

const suite = chatSuite([]);
const { owner } = suite;
const ask = (query: string, params: object = {}) =>
  suite.server.api.get(`/api/pages/pantry/${query}`).query(params);
const act = (tool: string, args: object = {}) => owner.post('/api/pages/pantry/act', { tool, args });
const jars = async () => (await ask('sql', { text: 'select name from pantry.jars order by name' })).body;

beforeAll(() => loadWithZod(suite.server, 'pantry'));

it('lists pages with their routes, the sidebar by order and Settings under a prefix', async () => {
  const entries = await owner.get('/api/pages');
  expect(entries.map(({ route }: { route: string }) => route)).toEqual([
    '/p/pantry/shelves',
    '/p/pantry/jars',
    '/settings/p.pantry',
  ]);
  expect((await owner.get('/api/pages/pantry')).queries).toContainEqual({
    name: 'recipe',
    params: [],
    sensitive: true,
  });
  await suite.server.api.get('/api/pages/cellar').expect(404);
  await ask('missing').expect(404);
});

it('hands a query its parameters as the owner, and refuses one that it does not declare', async () => {
  await ask('echo', { count: '3', word: 'crème & <b>' }).expect(200, {
    count: 3,
    word: 'crème & <b>',
    agentId: 'owner',
  });
  expect((await ask('echo', { count: '3', colour: 'red' }).expect(400)).body.message).toContain('colour');
  expect((await ask('echo', { count: 'many' }).expect(400)).body.message).toContain('count');
});

it('sends a bare string as JSON, and without a secret in it', async () => {
  const { body, type } = await ask('word', { word: `<script> ${suite.server.token}` }).expect(200);
  expect([type, body]).toEqual(['application/json', '<script> ‹secret:STEWARD_TOKEN›']);
});

it.each([
  "insert into pantry.jars values ('jam')",
  'select pantry.sneak()',
  "select nextval('pantry.batches')",
  'select 1 as a into pantry.copy',
  "commit; insert into pantry.jars values ('jam')",
])('lets Postgres refuse a query that runs: %s', async (text) => {
  await ask('sql', { text }).expect(502);
  expect(await jars()).toEqual([]);
});

it('gives a statement five seconds, and no area that writes', async () => {
  await ask('sql', { text: 'select pg_sleep(8)' }).expect(502);
  await ask('save_file').expect(502);
  expect((await owner.get('/api/files')).items).toEqual([]);
});

it("tells the owner a refusal's words, and of a defect only that there was one", async () => {
  expect((await ask('fail', { how: 'refuse' }).expect(400)).body.message).toBe('That jar is not here.');
  for (const how of ['throw', 'misfit']) {
    expect((await ask('fail', { how }).expect(502)).body.message).toMatch(
      /^The pantry plugin could not answer fail\. The server log has the cause, under \w{8}\.$/,
    );
  }
});

it('answers up to 2,000 rows in any array and 1 MB', async () => {
  expect((await ask('heap', { rows: 2_000, width: 400 }).expect(200)).body.deep.rows).toHaveLength(2_000);
  await ask('heap', { rows: 2_001, width: 1 }).expect(502);
  await ask('heap', { rows: 2_000, width: 600 }).expect(502);
});

it('shows a passive file inline, and only saves one that could run', async () => {
  const plain = await ask('file', { type: 'text/plain', name: 'crème brûlée.txt' }).expect(200, 'two chunks');
  expect(plain.headers['content-disposition']).toMatch(/^inline; filename=/);
  expect(plain.headers['content-security-policy']).toContain('sandbox');
  await ask('file', { type: 'text/plain', name: 'a', tail: suite.server.token }).expect(
    'two ‹secret:STEWARD_TOKEN›',
  );
  for (const type of ['text/html', 'image/svg+xml']) {
    const { headers } = await ask('file', { type, name: 'a"\r\nx: y.html' }).expect(200);
    expect(headers).toMatchObject({
      'content-type': 'application/octet-stream',
      'content-disposition': expect.stringMatching(/^attachment/),
    });
    expect(headers.x).toBeUndefined();
  }
});

it('writes through a tool that a page names, and says that the screens changed', async () => {
  const heard: object[] = [];
  const stop = suite.server.app.get(LiveEvents).subscribe(({ event }) => heard.push(event));
  await act('pantry.add', { name: 'honey' }).expect(200, { ok: true, output: { by: 'owner' } });
  stop();
  expect(heard).toContainEqual({ type: 'screens.changed', plugin: 'pantry', isByOwner: true });
  expect(await jars()).toEqual([{ name: 'honey' }]);
});

it("refuses every other tool, the plugin's own included", async () => {
  await act('pantry.unlisted').expect(404);
  await act('platform.list_agents').expect(404);
  expect((await owner.call('pantry.unlisted')).ok).toBe(true);
});

it('makes a gated tool wait for its approval', async () => {
  const { body } = await act('pantry.empty').expect(200);
  expect(body).toMatchObject({ ok: false, reason: 'approval-required' });
  expect(await jars()).toHaveLength(1);
  await owner.approve(body.actionId);
  await owner.untilAction(body.actionId, 'succeeded');
  expect(await jars()).toEqual([]);
});

it('lets a job write while a page reads its progress', async () => {
  await owner.call('pantry.begin');
  await ask('progress').expect(200);
  await eventually(async () => expect(await jars()).toEqual([{ name: 'pickle' }]));
});

it('lets a query send a search, and no request that changes something', async () => {
  const { url, address, heard } = await startWebSite();
  await owner.post('/api/plugins/pantry/allowed', { address });
  await ask('request', { url, method: 'POST' }).expect(200, '200');
  await ask('request', { url, method: 'delete' }).expect(502);
  expect(heard).toHaveLength(1);
});

it('takes 60 writes a minute from one credential, and holds no other back', async () => {
  const { token } = (await owner.post('/api/tokens', { name: 'script' }).expect(201)).body;
  const write = () =>
    apiOf(suite.server.url, token).post('/api/pages/pantry/act').send({ tool: 'pantry.add' });
  for (let count = 0; count < 60; count++) await write().expect(200);
  expect((await write().expect(429)).body.message).toContain('60 changes a minute');
  await act('pantry.add').expect(200);
});

it('reads pages from the command line', async () => {
  const out = join(await tempFolder(), 'my notes.txt');
  const file = ['pages', 'query', 'pantry', 'file', 'type=text/plain', 'name=a.txt'];
  const [listed, queries, echoed, unsaved] = await Promise.all([
    runCli(['pages', 'list'], suite.server),
    runCli(['pages', 'queries', 'pantry'], suite.server),
    runCli(['--json', 'pages', 'query', 'pantry', 'echo', 'count=2', 'word=a=b'], suite.server),
    runCli(file, suite.server),
    runCli([...file, '--out', out], suite.server),
  ]);
  expect(listed.stdout).toContain('#/p/pantry/jars');
  expect(queries.stdout).toContain('recipe (sensitive)');
  expect(echoed.json()).toMatchObject({ count: 2, word: 'a=b' });
  expect(unsaved).toMatchObject({ status: 1, stderr: expect.stringContaining('--out') });
  expect(await readFile(out, 'utf8')).toBe('two chunks');
});
