import { beforeAll, beforeEach, expect, it } from '@jest/globals';
import { eventually, runCli, type SpawnedServer, spawnServer } from '../../harness/index.js';
import { ownerOf } from '../../harness/owner.js';
import { startWebSite, type WebSite } from '../../harness/web-site.js';

const TOKEN = 'tk_marigold0000000000000000000';

let server: SpawnedServer;
let ntfy: WebSite;
const owner = ownerOf(() => server);

beforeAll(async () => {
  ntfy = await startWebSite();
  server = await spawnServer({ env: { STEWARD_PUBLIC_URL: 'https://steward.example.test' } });
  await server.api.patch('/api/notifications/settings').send({ cooldownMinutes: 0 }).expect(200);
});
beforeEach(() => ntfy.reset());

const steward = (args: string[], stdin?: string) =>
  runCli(['notifications', ...args], { home: server.home, env: server.env, stdin });
const setWebhook = (body: object) => server.api.put('/api/notifications/webhook').send(body);
const notify = async (message: object): Promise<string> =>
  (await owner.call('owner.notify', message)).output.id;
const becomes = (id: string, state: string) =>
  eventually(async () => {
    const message = await owner.get(`/api/notifications/${id}`);
    expect(message.state).toBe(state);
    return message;
  });

it('takes its settings from the command line', async () => {
  const { json } = await steward(['settings', '--quiet', 'off', '--day-end', '9:30', '--json']);
  expect(json()).toMatchObject({ quietHours: null, dayEnd: '09:30', cooldownMinutes: 0 });
});

it('is set up and tested from the command line, and keeps its address and token secret', async () => {
  const set = await steward(['webhook', `${ntfy.url}/garden-topic`, '--token'], `${TOKEN}\n`);
  expect(set.stdout).toContain(`webhook  on     ntfy  ${ntfy.address}`);
  expect(await steward(['test'])).toMatchObject({ status: 0, stdout: 'webhook: sent.\n' });
  const headers = {
    authorization: `Bearer ${TOKEN}`,
    'x-title': 'A test from Steward',
    'x-priority': '3',
    'x-click': 'https://steward.example.test/#/notifications',
  };
  expect(ntfy.heard).toMatchObject([{ method: 'POST', url: '/garden-topic', headers }]);

  await becomes(await notify({ title: `The token is ${TOKEN}` }), 'sent');
  const stored = await server.sql('select * from steward.webhook');
  const shown = [
    await owner.get('/api/notifications/channels'),
    await owner.get('/api/notifications'),
    ntfy.heard[1]!.body,
  ];
  expect(JSON.stringify([stored, shown, server.stderr, server.stdout])).not.toMatch(/marigold|garden-topic/);
});

it("keeps to ntfy's limits: an encoded title, and a body that stays a message", async () => {
  await setWebhook({ url: `http://ada:p%40ss@${ntfy.address}/topic` }).expect(200);
  await becomes(
    await notify({ title: 'Grüße\r\nX-Email: a@example.test', text: '🌿'.repeat(2_000) }),
    'sent',
  );
  const { headers, body } = ntfy.heard[0]!;
  expect(headers['x-title']).toBe(
    `=?UTF-8?B?${Buffer.from('Grüße X-Email: a@example.test').toString('base64')}?=`,
  );
  expect([headers['x-email'], headers.authorization]).toEqual([undefined, `Basic ${btoa('ada:p@ss')}`]);
  expect(body).toMatch(/^(🌿)+…$/u);
  expect(Buffer.byteLength(body)).toBeLessThan(4_096);
});

it('posts JSON to any other receiver, and follows no redirect', async () => {
  await setWebhook({ url: `${ntfy.url}/hook?key=1`, format: 'json' }).expect(200);
  ntfy.answer = (response) => response.writeHead(307, { location: '/elsewhere' }).end();
  const id = await notify({ title: 'Bins', text: 'Tonight' });
  expect((await becomes(id, 'failed')).note).toContain('Redirects are not followed');
  expect(ntfy.heard.map(({ body }) => JSON.parse(body))).toMatchObject([
    { id, title: 'Bins', text: 'Tonight', priority: 'normal' },
  ]);
});

it.each([
  [{ url: 'ntfy.sh/topic' }, 'must begin with'],
  [{ url: 'https://ntfy.example.test/' }, 'ends in its topic'],
  [{ url: 'https://ntfy.example.test/a', token: 'Bearer x' }, 'token alone'],
])('refuses %j', async (body, words) => {
  expect((await setWebhook(body).expect(400)).body.message).toContain(words);
});

it('does not repeat a send that a kill cut off, and does send those behind it (field fault 3)', async () => {
  await setWebhook({ url: `${ntfy.url}/topic` }).expect(200);
  ntfy.answer = () => undefined;
  const cutOff = await notify({ title: 'bins go out tonight' });
  await eventually(() => expect(ntfy.heard).toHaveLength(1));
  const behind = await notify({ title: 'milk' });
  await server.kill9();
  ntfy.answer = (response) => response.end('{}');
  await server.restart();

  await becomes(behind, 'sent');
  const listed = (await steward(['list', '--json'])).json();
  expect(listed.slice(0, 2)).toMatchObject([
    { id: behind, title: 'milk', priority: 'normal', state: 'sent' },
    { id: cutOff, state: 'unknown' },
  ]);
  expect(ntfy.heard.map(({ body }) => body)).toEqual(['bins go out tonight', 'milk']);
  expect((await steward(['resend', cutOff])).status).toBe(0);
  expect(ntfy.heard).toHaveLength(3);
});
