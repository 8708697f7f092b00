import type { ServerResponse } from 'node:http';
import tls from 'node:tls';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { HttpAreaProvider } from '#libs/egress';
import { Clock, type HostCall } from '#libs/kernel';
import type { HttpRequest } from '#libs/plugin-sdk';
import { describeWith, eventually, runCli, startTestServer, type TestServer } from '../../harness/index.js';
import { ownerOf } from '../../harness/owner.js';
import { makeCertificate, startWebSite, type WebSite } from '../../harness/web-site.js';

class HeldClock extends Clock {
  time = Date.now();
  override now() {
    return new Date(this.time);
  }
}

const clock = new HeldClock();
let server: TestServer;
let site: WebSite;
const owner = ownerOf(() => server);

const send = (
  request: Partial<HttpRequest> = {},
  { name = 'tides', call = {} }: { name?: string; call?: HostCall } = {},
) =>
  server.app
    .get(HttpAreaProvider)
    .viewFor({ name, hosts: () => [] }, call)
    .request({ url: site.url, ...request });
const allow = (plugin: string, { address }: WebSite) =>
  owner.post(`/api/plugins/${plugin}/allowed`, { address }).expect(201);

beforeAll(async () => {
  const plugins = ['tides', 'other'].map((name) => ({
    name,
    version: '1.0.0',
    uses: ['http' as const],
    tools: [],
  }));
  server = await startTestServer({ plugins, clock });
  site = await startWebSite();
  await allow('tides', site);
});
beforeEach(() => site.reset());

describe('allowances', () => {
  it('open one address to one plugin at once, until they are taken back', async () => {
    const neighbour = await startWebSite();
    const asOther = (url: string) => send({ url }, { name: 'other' });
    const cli = async (...args: string[]) => (await runCli(['--json', 'plugins', ...args], server)).json();
    await expect(asOther(site.url)).rejects.toMatchObject({
      name: 'BlockedError',
      message: expect.stringContaining(`steward plugins allow other ${site.address}`),
    });

    await cli('allow', 'other', site.address);
    expect((await asOther(site.url)).ok).toBe(true);
    await expect(asOther(neighbour.url)).rejects.toMatchObject({ code: 'blocked-destination' });
    expect(await cli('allowed', 'other')).toMatchObject([{ address: site.address }]);

    await cli('disallow', 'other', site.address);
    await expect(asOther(site.url)).rejects.toMatchObject({ code: 'blocked-destination' });
    expect([site.connections, neighbour.connections]).toEqual([1, 0]);
  });

  it('are refused for a malformed address or a plugin that is not there', async () => {
    await owner.post('/api/plugins/tides/allowed', { address: site.url }).expect(400);
    await owner.post('/api/plugins/tidse/allowed', { address: site.address }).expect(404);
    await server.api.delete(`/api/plugins/other/allowed/${site.address}`).expect(404);
  });
});

describe('a request', () => {
  it('has a connection of its own, and carries its method, headers and body', async () => {
    const headers = {
      'X-Port': 'Brest',
      'Content-Length': '1',
      'Transfer-Encoding': 'chunked',
      Connection: 'keep-alive',
    };
    const response = await send({ url: `${site.url}/a?b=é`, method: 'delete', headers, body: 'marée' });
    expect(await response.json()).toEqual({
      method: 'DELETE',
      url: '/a?b=%C3%A9',
      body: 'marée',
      headers: {
        host: site.address,
        'x-port': 'Brest',
        'content-length': '6',
        connection: 'close',
        'user-agent': expect.stringMatching(/^Steward\//),
      },
    });
    await send();
    expect(site.connections).toBe(2);
  });

  it('hands a redirect over with its headers and bytes, and does not follow it', async () => {
    const bytes = Buffer.from([0, 255, 128]);
    site.answer = (response) =>
      response.writeHead(302, { location: '/next', 'set-cookie': ['a=1', 'b=2'] }).end(bytes);
    const response = await send();
    expect(response).toMatchObject({ ok: false, status: 302, statusText: 'Found' });
    expect([response.headers.get('Location'), response.headers.get('etag')]).toEqual(['/next', null]);
    expect(response.headers.entries().filter(([name]) => name === 'set-cookie')).toHaveLength(2);
    expect(Buffer.from(await response.arrayBuffer())).toEqual(bytes);
    expect(site.heard).toHaveLength(1);
  });

  it.each([
    [{ headers: { Host: 'elsewhere.test' } }, 'Host comes from the URL'],
    [{ headers: { a: 'b\r\nc: d' } }, 'headers.a: it holds a character'],
    [{ headers: { 'a: b\r\nc': 'd' } }, "not a header's name"],
    [{ method: 'GET / HTTP/1.1' }, "not a method's name"],
    [{ method: 'connect' }, 'never sent'],
    [{ body: { a: 1 } }, 'a string or a Buffer'],
    [{ maxBytes: -1 }, 'maxBytes'],
    [{ auth: { secret: 'a', as: 'bearer' } }, 'needs host API 1.28'],
    [{ auth: { secret: 'a' } }, 'only over HTTPS'],
  ])('is not sent with %j', async (request, fault) => {
    await expect(send(request as Partial<HttpRequest>)).rejects.toThrow(fault);
    expect(site.connections).toBe(0);
  });

  it('is held to its size limit: 10 MB unless it says, and 32 MiB at most', async () => {
    site.answer = (response, { url }) => response.end(Buffer.alloc(Number(url!.slice(1))));
    const download = (size: number, maxBytes?: number) => send({ url: `${site.url}/${size}`, maxBytes });
    expect((await (await download(100, 100)).arrayBuffer()).byteLength).toBe(100);
    await expect(download(101, 100)).rejects.toThrow('limit of 100 bytes');
    await expect(download(10_000_001)).rejects.toThrow('limit of 10,000,000 bytes');
    await expect(download(2 ** 25 + 1, 2 ** 30)).rejects.toThrow('limit of 33,554,432 bytes');
  });

  it('is decompressed, and held to the limit after that too', async () => {
    site.answer = (response) =>
      response.setHeader('content-encoding', 'br').end(brotliCompressSync('a'.repeat(5_000)));
    const response = await send();
    expect(await response.text()).toHaveLength(5_000);
    expect([response.headers.get('content-encoding'), response.headers.get('content-length')]).toEqual([
      null,
      '5000',
    ]);
    await expect(send({ maxBytes: 4_999 })).rejects.toThrow('limit of 4,999 bytes');
  });

  it.each([
    ['before its answer', () => {}],
    ['inside its answer', (response: ServerResponse) => response.write('half')],
  ])('ends when the other side falls silent %s', async (_, answer) => {
    site.answer = answer;
    await expect(send({ idleTimeoutMs: 150 })).rejects.toMatchObject({ name: 'TimeoutError' });
  });

  it('fails when its answer is cut short', async () => {
    site.answer = (response) =>
      response.setHeader('content-length', 100).write('half', () => response.destroy());
    await expect(send()).rejects.toMatchObject({
      message: expect.stringContaining(site.address),
      code: 'ECONNRESET',
    });
  });

  it.each(['its own', "its call's"])('closes its connection at %s signal', async (whose) => {
    const controller = new AbortController();
    const { signal } = controller;
    const closed = Promise.withResolvers<void>();
    site.answer = (response) => {
      response.on('close', closed.resolve);
      controller.abort(new Error('Enough.'));
    };
    await expect(whose === 'its own' ? send({ signal }) : send({}, { call: { signal } })).rejects.toThrow(
      'Enough.',
    );
    await closed.promise;
  });

  it('waits behind eight others of its plugin, and is refused when the line is full', async () => {
    const controller = new AbortController();
    site.answer = () => {};
    const crowd = Promise.allSettled(
      Array.from({ length: 8 + 256 }, () => send({ signal: controller.signal })),
    );
    await eventually(() => expect(site.heard).toHaveLength(8));
    await expect(send()).rejects.toThrow('Let some finish first');
    controller.abort();
    await crowd;
    site.answer = (response) => response.end();
    await eventually(() => send());
    expect(site.heard).toHaveLength(9);
  });
});

describeWith('openssl')('a secret in a request', (openssl) => {
  const TOKEN = 'tok/en-5f1d9c27';
  const host = '127.0.0.1';
  const trusted = tls.getCACertificates();
  let secure: WebSite;
  const store = (name: string, value: string, kind: string, target: object, rule = 'pre-approved') =>
    owner.post('/api/secrets', { name, value, bindings: [{ kind, target, rule }] }).expect(201);
  const sendWith = (auth: HttpRequest['auth'], more: Partial<HttpRequest> = {}, name = 'tides') =>
    send({ url: secure.url, auth, ...more }, { name });
  const basic = { secret: 'dav', as: 'basic', username: 'zoé' } as const;

  beforeAll(async () => {
    const certificate = await makeCertificate(openssl);
    tls.setDefaultCACertificates([certificate.cert]);
    secure = await startWebSite(certificate);
    await Promise.all([allow('tides', secure), allow('other', secure)]);
    await store('api', `Bearer ${TOKEN}`, 'http.header', { host });
    await store('dav', 'pw4711', 'http.basic', { plugin: 'tides', host });
  });
  beforeEach(() => secure.reset());
  afterAll(() => tls.setDefaultCACertificates(trusted));

  it('goes into the bound header, and comes back in no echo', async () => {
    secure.answer = (response, { headers: { authorization } }) => {
      const body = `${authorization} ${TOKEN} ${encodeURIComponent(TOKEN)}`;
      response
        .writeHead(401, `No ${TOKEN}`, { 'x-saw': authorization, 'content-encoding': 'gzip' })
        .end(gzipSync(body));
    };
    const response = await sendWith({ secret: 'api' }, { headers: { AUTHORIZATION: 'mine' } });
    expect(secure.heard[0]!.headers.authorization).toBe(`Bearer ${TOKEN}`);
    expect(await response.text()).toBe('‹secret:api› ‹secret:api› ‹secret:api›');
    expect([response.statusText, response.headers.get('x-saw')]).toEqual(['No <secret:api>', '<secret:api>']);
  });

  it('is scrubbed from bytes that are not text, and from the answer to a request without it', async () => {
    site.answer = (response) => response.end(Buffer.from(`\xFFBearer ${TOKEN}\xFE`, 'latin1'));
    expect(Buffer.from(await (await send()).arrayBuffer()).toString('latin1')).toBe('\xFF<secret:api>\xFE');
  });

  it('goes to no other header, host, plugin or kind', async () => {
    await store('elsewhere', 'value-for-elsewhere', 'http.header', { host: '*.example.test' });
    for (const attempt of [
      () => sendWith({ secret: 'api', header: 'X-Echo' }),
      () => sendWith({ secret: 'elsewhere' }),
      () => sendWith(basic, {}, 'other'),
      () => sendWith({ secret: 'dav' }),
    ]) {
      await expect(attempt()).rejects.toThrow(/^No secret "\w+" is bound to http\./);
    }
    expect(secure.connections).toBe(0);
  });

  it('is not sent to a server whose certificate is not trusted', async () => {
    const impostor = await startWebSite(await makeCertificate(openssl));
    await allow('tides', impostor);
    await expect(sendWith({ secret: 'api' }, { url: impostor.url })).rejects.toThrow('certificate');
    expect(impostor.heard).toEqual([]);
  });

  it("waits for the owner's first yes, which is for one plugin", async () => {
    await store('key', 'key-0b7e44aa', 'http.header', { host, header: 'X-Key' }, 'first-time');
    const auth = { secret: 'key', header: 'x-key' };
    const { name, actionId } = await sendWith(auth).catch((error) => error);
    expect([name, secure.connections]).toEqual(['SecretPendingError', 0]);
    await owner.approve(actionId);
    await owner.untilAction(actionId, 'succeeded');
    await sendWith(auth);
    await sendWith(auth);
    await expect(sendWith(auth, {}, 'other')).rejects.toMatchObject({ name: 'SecretPendingError' });
    expect(secure.heard.map(({ headers }) => headers['x-key'])).toEqual(['key-0b7e44aa', 'key-0b7e44aa']);
  });

  it('can be the whole address, on the host that the request names', async () => {
    const path = '/ical/private-9d41c7e0b2a85f36/basic.ics';
    await store('feed', secure.url + path, 'http.url', { plugin: 'tides', host });
    await store('plain', site.url + path, 'http.url', { plugin: 'tides', host });
    const auth = { secret: 'feed', as: 'url' } as const;
    const echoed = await (await sendWith(auth)).text();
    expect(secure.heard).toMatchObject([{ url: path }]);
    expect(echoed).not.toContain('9d41c7e0');
    await expect(sendWith(auth, { method: 'POST' })).rejects.toThrow('GET only');
    await expect(sendWith({ ...auth, secret: 'plain' })).rejects.toThrow(
      /not an HTTPS address on 127\.0\.0\.1\.$/,
    );
    expect(site.connections).toBe(0);
  });

  it('can be a password, within the limits on method, size and rate', async () => {
    const echoed = await (await sendWith(basic, { method: 'PROPFIND' })).json();
    expect(secure.heard[0]!.headers.authorization).toBe(
      `Basic ${Buffer.from('zoé:pw4711').toString('base64')}`,
    );
    expect(echoed).toMatchObject({
      headers: { authorization: expect.stringMatching(/^Basic ‹secret:dav›=*$/) },
    });
    await expect(sendWith(basic, { method: 'POST' })).rejects.toThrow('not with POST');
    await expect(sendWith(basic, { method: 'PUT', body: 'a'.repeat(256 * 1024 + 1) })).rejects.toThrow(
      '256 KiB',
    );
    await expect(sendWith({ ...basic, username: 'a:b' })).rejects.toThrow('no colon');

    const burst = await Promise.allSettled(Array.from({ length: 125 }, () => sendWith(basic)));
    expect(burst.at(-1)).toMatchObject({
      reason: { message: expect.stringContaining('120 times a minute') },
    });
    expect(secure.heard).toHaveLength(120);
    clock.time += 60_000;
    expect((await sendWith(basic)).ok).toBe(true);
  });
});
