import { once } from 'node:events';
import { createServer, type IncomingMessage, request } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { beforeAll, beforeEach, expect, it } from '@jest/globals';
import supertest from 'supertest';
import { loadConfig } from '#libs/kernel';
import type { PluginManifest } from '#libs/plugin-sdk';
import { chatSuite } from '../../harness/chat-suite.js';
import { loadInstalled } from '../../harness/confined.js';
import { runCli, startTestServer } from '../../harness/index.js';
import { writeFolder } from '../../harness/packages.js';
import { startWebSite, type WebSite } from '../../harness/web-site.js';

const PREFIX = '/preview/studio/app';
const ports = new Map<string, number>();

const studio: PluginManifest = {
  name: 'studio',
  version: '1.0.0',
  tools: [],
  previews: {
    async resolve(name) {
      if (name === 'broken') throw new Error('It broke.');
      return ports.has(name) ? { port: ports.get(name)! } : null;
    },
  },
};

const suite = chatSuite([studio]);
const { owner } = suite;
let site: WebSite;
let origin: string;

const link = async (name = 'app') => new URL((await owner.get(`/api/preview/studio/${name}/link`)).url);
const open = (url: URL) => supertest(url.origin).get(url.pathname + url.search);
const get = (path: string, cookie = '') => supertest(origin).get(path).set('cookie', cookie);

async function enter(name = 'app') {
  const { headers } = await open(await link(name)).expect(302);
  return headers['set-cookie']![0]!.split(';')[0]!;
}

function upgrade(path: string, cookie: string) {
  const headers = { connection: 'Upgrade', upgrade: 'websocket', cookie };
  return request(origin + path, { headers, agent: false }).end();
}

beforeAll(async () => {
  site = await startWebSite();
  ports.set('app', site.port).set('other', site.port);
  ({ origin } = await link());
});
beforeEach(() => site.reset());

it('serves nothing but previews on the second origin, whatever credential comes', async () => {
  expect(origin).not.toBe(suite.server.url);
  for (const path of ['/', '/api/profile', '/assets/a.js', '/preview/studio']) {
    await get(path).auth(suite.server.token, { type: 'bearer' }).expect(404);
  }
  const { headers } = await get(`${PREFIX}/`).auth(suite.server.token, { type: 'bearer' }).expect(401, '');
  expect(headers.location).toBeUndefined();
  await supertest(suite.server.url).get('/api/preview/studio/app/link').expect(401);
  expect(site.connections).toBe(0);
});

it('exchanges a ticket once for a cookie, and neither opens another preview', async () => {
  const url = await link();
  const { headers } = await open(url).expect(302).expect('location', `${PREFIX}/`);
  expect(headers['set-cookie']![0]!.split('; ').slice(1).toSorted()).toEqual([
    'HttpOnly',
    'Max-Age=86400',
    `Path=${PREFIX}`,
    'SameSite=Lax',
  ]);
  await open(url).expect(401);
  await get(`/preview/studio/other/${(await link()).search}`).expect(401);

  const cookie = await enter();
  await get(`${PREFIX}/`, cookie).expect(200);
  await get('/preview/studio/other/', cookie).expect(401);
  await get(`${PREFIX}/`, cookie.replace('=1', '=2')).expect(401);
});

it('lets a ticket last five minutes, and a cookie a day', async () => {
  const [late, cookie] = [await link(), await enter()];
  suite.clock.passHours(0.1);
  await open(late).expect(401);
  await get(`${PREFIX}/`, cookie).expect(200);
  suite.clock.passHours(24);
  await get(`${PREFIX}/`, cookie).expect(401);
});

it("sends the app the request below its prefix, without any of Steward's credentials", async () => {
  await supertest(origin)
    .put(`${PREFIX}/a%2Fb//c?d=%20e`)
    .set({
      cookie: `steward_0a1b2c3d=session; theme=dark; ${await enter()}`,
      authorization: 'Bearer token',
      'x-steward-csrf': '1',
      connection: 'x-private',
      'x-private': '1',
      'x-forwarded-prefix': '/forged',
      'x-own': 'kept',
    })
    .send('a body')
    .expect(200);
  const [{ headers, ...heard }] = site.heard as [WebSite['heard'][number]];
  expect(heard).toEqual({ method: 'PUT', url: '/a%2Fb//c?d=%20e', body: 'a body' });
  expect(headers).toMatchObject({ cookie: 'theme=dark', 'x-forwarded-prefix': PREFIX, 'x-own': 'kept' });
  for (const name of ['authorization', 'x-steward-csrf', 'x-private']) expect(headers[name]).toBeUndefined();
});

it("keeps the app's cookies inside its prefix, and lets only the dashboard frame it", async () => {
  const cookie = await enter();
  const cookies = ['a=1', 'b=2; path=/in; HttpOnly', `c=3; Path=${PREFIX}/x`, 'steward_preview=4; Path=/'];
  site.answer = (response) =>
    response
      .writeHead(418, { 'set-cookie': cookies, 'cache-control': 'max-age=60', 'clear-site-data': '"*"' })
      .end('tea');
  const { headers } = await get(`${PREFIX}/`, cookie).expect(418, 'tea');
  expect(headers).toMatchObject({
    'set-cookie': [`a=1; Path=${PREFIX}`, `b=2; HttpOnly; Path=${PREFIX}/in`, `c=3; Path=${PREFIX}/x`],
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    'content-security-policy': expect.stringContaining(`frame-ancestors ${suite.server.url} `),
  });
  expect(headers['clear-site-data']).toBeUndefined();

  site.answer = (response) => response.writeHead(200, { 'content-security-policy': 'img-src data:' }).end();
  await get(`${PREFIX}/`, cookie).expect('content-security-policy', 'img-src data:');
});

it.each([
  ['/done?a=1', `${PREFIX}/done?a=1`],
  [`${PREFIX}/done`, `${PREFIX}/done`],
  ['//other.test/', '//other.test/'],
])('passes a redirect to %s on as %s', async (location, expected) => {
  site.answer = (response) => response.writeHead(302, { location }).end();
  await get(`${PREFIX}/`, await enter()).expect('location', expected);
});

it('streams an answer, and breaks it off when the app does', async () => {
  const cut = Promise.withResolvers<void>();
  site.answer = async (response) => {
    response.write('first');
    await cut.promise;
    response.destroy();
  };
  const { body } = await fetch(`${origin}${PREFIX}/`, { headers: { cookie: await enter() } });
  const reader = body!.getReader();
  expect(Buffer.from((await reader.read()).value!).toString()).toBe('first');
  cut.resolve();
  await expect(reader.read()).rejects.toThrow('terminated');
});

it('carries a WebSocket both ways, for a browser that has the cookie', async () => {
  await using app = createServer().listen(0, '127.0.0.1');
  await once(app, 'listening');
  ports.set('live', (app.address() as AddressInfo).port);
  const cookie = await enter('live');

  const [refused] = await once(upgrade('/preview/studio/live/ws', ''), 'response');
  expect(refused.statusCode).toBe(401);

  const upgraded = once(upgrade('/preview/studio/live/ws?v=1', `${cookie}; theme=dark`), 'upgrade');
  const [heard, theirs] = (await once(app, 'upgrade')) as [IncomingMessage, Socket];
  theirs.write(
    'HTTP/1.1 101 OK\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSet-Cookie: steward_a=1\r\n\r\n',
  );
  theirs.pipe(theirs);
  const [answer, ours] = (await upgraded) as [IncomingMessage, Socket];
  ours.end('ping');
  expect(String(await once(ours, 'data'))).toBe('ping');
  expect([heard.url, heard.headers.cookie, answer.headers['set-cookie']]).toEqual([
    '/ws?v=1',
    'theme=dark',
    undefined,
  ]);
});

it("asks the plugin at every request, and refuses a port that is Steward's own", async () => {
  const cookie = await enter('other');
  const urls = [suite.server.url, origin, suite.server.env.STEWARD_DATABASE_URL!];
  for (const port of urls.map((url) => Number(new URL(url).port))) {
    ports.set('other', port);
    await get('/preview/studio/other/healthz', cookie).expect(404);
  }
  ports.delete('other');
  await get('/preview/studio/other/', cookie).expect(404);
});

// Asking for a link dials nothing.
it.each([80, 1023, 5432, 65_536, 8080.5])('gives no link to port %d', async (port) => {
  ports.set('odd', port);
  await suite.server.api.get('/api/preview/studio/odd/link').expect(404);
});

it('finds assets that lie outside the prefix, and says when nothing serves', async () => {
  const html = `<script src="/main.js"></script><a href='${PREFIX}/a'></a><img src="b.png"><link href="//cdn.test/c">`;
  site.answer = (response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(`${html}${' '.repeat(200_000)}`);
  const { json } = await runCli(['--json', 'pages', 'preview', 'studio', 'app'], suite.server);
  expect(json()).toEqual({ url: expect.stringContaining(PREFIX), ok: true, absoluteAssets: ['/main.js'] });
  expect(await owner.get('/api/preview/studio/broken/check')).toEqual({ ok: false, absoluteAssets: [] });
});

it('serves the previews of an installed plugin only once it is trusted, and tells it the port', async () => {
  const root = await writeFolder({
    'package.json': { type: 'module' },
    'index.js': `export const manifest = {
      name: 'guest', version: '1.0.0',
      previews: { resolve: async () => ({ port: ${site.port} }) },
      tools: [{ name: 'guest.where', description: 'Where.', tier: 'auto', inputSchema: { type: 'object' },
        execute: async (_, { buddi: { pages } }) =>
          [pages.previewPort(), process.env.BUDDI_PREVIEW_PORT, pages.previewUrl('app')] }],
    };`,
  });
  await loadInstalled(suite.server, root);
  await suite.server.api.get('/api/preview/guest/app/link').expect(404);
  expect((await owner.get('/api/plugins/guest')).summary.notes).toEqual([
    expect.stringContaining('only a trusted plugin'),
  ]);

  await loadInstalled(suite.server, root, { isTrusted: true });
  await suite.server.api.get('/api/preview/guest/app/link').expect(200);
  const { port } = new URL(origin);
  expect((await owner.call('guest.where')).output).toEqual([
    Number(port),
    port,
    `${origin}/preview/guest/app/`,
  ]);
});

it("links to the address behind a proxy, which cannot be the dashboard's own", async () => {
  const env = {
    STEWARD_PUBLIC_URL: 'https://steward.test',
    STEWARD_PREVIEW_URL: 'https://apps.steward.test',
  };
  const { api } = await startTestServer({ plugins: [studio], env });
  const linkFor = async (host: string) =>
    (await api.get('/api/preview/studio/app/link').set({ host })).body.url;
  expect(await linkFor('steward.test')).toMatch(`https://apps.steward.test${PREFIX}/?`);
  expect(await linkFor('localhost:1')).toMatch(/^http:\/\/localhost:\d+\//);
  await api.get('/').expect('content-security-policy', /frame-src [^;]*https:\/\/apps\.steward\.test/);
  expect(() => loadConfig({ ...env, STEWARD_PREVIEW_URL: 'https://steward.test/a' })).toThrow('another host');
});
