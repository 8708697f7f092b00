import { beforeEach, expect, it } from '@jest/globals';
import supertest from 'supertest';
import { runCli } from '../../harness/index.js';
import { deskSuite, KYOTO, widget, world } from './home-desk.js';

const PIN = '24680';
const CSRF = { 'X-Steward-CSRF': '1' };

const suite = deskSuite({
  widgets: [
    widget('note', { sizes: ['medium'] }),
    widget('rows', { sizes: ['medium'] }),
    widget('idle'),
    widget('secret', { sensitive: true }),
  ],
});
const { owner, clock } = suite;

const configure = (settings: object) => suite.server.api.patch('/api/lock').send(settings);

async function signIn() {
  const { url } = (await owner.post('/api/auth/links')).body;
  const { headers } = await supertest(suite.server.url)
    .post('/api/auth/sign-in')
    .set(CSRF)
    .send({ secret: url.split('/').at(-1) });
  const cookie = headers['set-cookie']![0]!.split(';')[0]!;
  const browser = supertest.agent(suite.server.url).set({ ...CSRF, Cookie: cookie });
  return { browser, cookie, unlock: (pin: string) => browser.post('/api/lock/unlock').send({ pin }) };
}

beforeEach(async () => {
  await suite.server.api.delete('/api/lock/pin').expect(204);
});

it('needs a PIN of digits, and keeps only its hash', async () => {
  const { browser } = await signIn();
  await browser.post('/api/lock').expect(409, /no PIN/);
  await configure({ idleMinutes: 5 }).expect(409);
  for (const pin of ['123', 'abcd', 1234, null, '1'.repeat(13)]) await configure({ pin }).expect(400);
  await configure({ pin: '907856341209' }).expect(204);
  expect(JSON.stringify(await suite.server.sql('select * from steward.screen_lock'))).not.toContain(
    '907856341209',
  );
  await owner.post('/api/lock').expect(409, /API token/);
});

it("refuses a locked browser every route but the lock screen's, and ends its stream", async () => {
  await configure({ pin: PIN });
  const [{ browser, cookie, unlock }, other] = [await signIn(), await signIn()];
  const stream = await fetch(`${suite.server.url}/api/events`, { headers: { cookie } });
  expect(stream.status).toBe(200);
  await browser.post('/api/lock').expect(204);
  await stream.text();

  const answered = [];
  for (const [path, operations] of Object.entries<object>((await owner.get('/api/openapi.json')).paths)) {
    for (const method of Object.keys(operations) as 'get'[]) {
      const { status } = await browser[method](path.replaceAll(/\{\w+\}/g, 'x'));
      // A hook's routes know no browser, locked or not.
      const refusal = path.startsWith('/api/v1/plugin/') ? 401 : 423;
      if (status !== refusal) answered.push(`${method} ${path}`);
    }
  }
  expect(answered.toSorted()).toEqual([
    'get /api/lock',
    'get /api/lock/screen',
    'get /healthz',
    'get /readyz',
    'post /api/auth/sign-in',
    'post /api/lock/unlock',
  ]);
  await other.browser.get('/api/profile').expect(200);
  await suite.server.api.get('/api/profile').set('Cookie', cookie).expect(200);

  await unlock('00000').expect(400, /not your PIN/);
  await browser.get('/api/profile').expect(423);
  await unlock(PIN).expect(204);
  await browser.get('/api/profile').expect(200);
});

it('allows five guesses, also when they come at once, and then ever longer waits', async () => {
  await configure({ pin: PIN });
  const { browser, unlock } = await signIn();
  await browser.post('/api/lock');
  const guesses = await Promise.all(Array.from({ length: 8 }, (_, index) => unlock(`000${index}`)));
  expect(guesses.filter(({ status }) => status === 400)).toHaveLength(5);
  await unlock(PIN).expect(429, /in a minute/);
  clock.pass(60);
  await unlock('1111').expect(400);
  await unlock(PIN).expect(429, /in 2 minutes/);
  clock.pass(120);
  await unlock(PIN).expect(204);
});

it('locks a browser that is left alone, whatever its page reads meanwhile', async () => {
  const early = await signIn();
  await configure({ pin: PIN, idleMinutes: 5 }).expect(204);
  const { browser } = await signIn();
  clock.pass(240);
  await browser.post('/api/lock/activity').expect(204);
  await early.browser.get('/api/home').expect(200);
  clock.pass(60);
  await early.browser.get('/api/home').expect(423);
  expect((await browser.get('/api/lock')).body).toMatchObject({ isLocked: false, locksInMs: 240_000 });

  await configure({ idleMinutes: null }).expect(204);
  clock.pass(3_600);
  await browser.get('/api/home').expect(200);
  await early.browser.get('/api/home').expect(423);
});

it('tells a locked browser only what the lock screen draws', async () => {
  Object.assign(world.answers, {
    note: { kind: 'text', text: 'Free today' },
    rows: { kind: 'list', max: 5, rows: [...'abcde'].map((title) => ({ title })) },
    idle: null,
  });
  await owner.post('/api/placements/home', { widget: 'desk.secret' });
  await suite.server.api.patch('/api/placements/home/desk.secret').send({ position: 0 }).expect(200);
  await suite.server.api.patch('/api/placements/home/steward.clock').send({ settings: { places: [KYOTO] } });
  await configure({ pin: PIN });
  const { browser } = await signIn();
  await browser.post('/api/lock');

  const { body, text } = await browser.get('/api/lock/screen?reveal=all').expect(200);
  expect(body.widgets).toMatchObject([
    { id: 'desk.note', size: 'small' },
    { id: 'desk.rows', size: 'medium', body: { rows: [{}, {}, {}] } },
    { id: 'steward.clock', body: { clocks: [{ latitude: 35, longitude: 136 }] } },
  ]);
  expect(text).not.toMatch(/secret|settings/);
});

it('opens when a forgotten PIN is cleared from the command line', async () => {
  await configure({ pin: PIN, idleMinutes: 5 });
  const { browser } = await signIn();
  await browser.post('/api/lock').expect(204);
  expect((await runCli(['lock', 'status', '--json'], suite.server)).json()).toEqual({
    hasPin: true,
    idleMinutes: 5,
  });
  expect((await runCli(['lock', 'reset', '--json'], suite.server)).json()).toEqual({ hasPin: false });
  clock.pass(600);
  await browser.get('/api/profile').expect(200);
});
