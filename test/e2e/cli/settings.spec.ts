import { describe, expect, it } from '@jest/globals';
import supertest from 'supertest';
import { runCli } from '../../harness/index.js';
import { says, status } from '../../harness/model.js';
import { useSteward } from './steward.js';

const steward = useSteward({ hasAccount: false });
const { run, json } = steward;

describe('accounts', () => {
  const KEY = 'sk-kitchen-5d1e88b0';
  const add = (preset: string, flags: string[], stdin?: string) =>
    json(['accounts', 'add', preset, '--url', steward.model.url, '--model', 'scripted', ...flags], stdin);

  it('takes a key from standard input, as an editor saved it, and never shows it', async () => {
    const added = await add('openrouter', ['--price', '2,10'], `\uFEFF${KEY}\r\n`);
    expect(added).toMatchObject({ status: 0, value: { name: 'openrouter', hasKey: true, isDefault: true } });

    steward.model.script(says('Here.'));
    expect(await json(['accounts', 'test', 'openrouter'])).toMatchObject({ status: 0, value: { ok: true } });
    expect(steward.model.headers.at(-1)?.authorization).toBe(`Bearer ${KEY}`);
    expect(JSON.stringify([added, await run(['accounts', 'list'])])).not.toContain(KEY);
  });

  it('replaces a key, and exits 1 when the provider refuses it', async () => {
    await run(['accounts', 'update', 'openrouter', '--new-key'], 'sk-pantry-77aa01c3\n');
    steward.model.script(status(401, 'Unknown key'));

    expect(await json(['accounts', 'test', 'openrouter'])).toMatchObject({ status: 1, value: { ok: false } });
    expect(steward.model.headers.at(-1)?.authorization).toBe('Bearer sk-pantry-77aa01c3');
  });

  it('names what is missing when it cannot ask', async () => {
    expect(await json(['accounts', 'add', 'openai-compatible'])).toMatchObject({
      status: 2,
      value: { message: expect.stringContaining('--url is needed') },
    });
  });

  it('moves the default, and says when a removal leaves none', async () => {
    await add('ollama', ['--name', 'attic']);
    expect((await json(['accounts', 'models', 'attic'])).value).toEqual(['scripted']);
    expect((await json(['accounts', 'default', 'attic'])).value.isDefault).toBe(true);

    expect((await run(['accounts', 'remove', 'attic'])).stderr).toMatch('No account is the default');
    expect((await json(['accounts', 'list'])).value).toMatchObject([
      { name: 'openrouter', isDefault: false },
    ]);
  });
});

it('sets one cap without touching the other, and shows the spend against both', async () => {
  expect((await json(['spend', 'cap', '--usd', '1.25'])).value).toEqual({
    dailyUsd: 1.25,
    dailyTokens: 5_000_000,
  });
  expect((await run(['spend', 'show'])).stdout).toMatch(
    /^Today +\$[\d.]+ of \$1\.25\nUnpriced +0 of 5,000,000 tokens\n/,
  );
});

it('changes the profile, and restores a default', async () => {
  await run(['profile', 'set', '--name', 'Inès', '--timezone', 'Asia/Kolkata', '--time', '24h']);
  await run(['profile', 'set', '--timezone', '']);

  expect((await json(['profile', 'show'])).value).toEqual({
    name: 'Inès',
    timezone: 'UTC',
    language: null,
    formats: { time: '24h', date: null },
  });
});

it('names a place by coordinates pasted from a map, and changes it', async () => {
  await run(['places', 'add', 'Home', '--at', '−33.87, 151.21', '--address', '1 Quay St']);

  expect((await json(['places', 'set', 'home', '--address', '', '--name', 'Sydney'])).value).toMatchObject({
    latitude: -33.87,
    address: null,
    name: 'Sydney',
  });
});

it('prints a sign-in link that the server accepts', async () => {
  const { origin, hash } = new URL((await run(['sign-in'])).stdout);
  const secret = hash.split('/').at(-1);

  await supertest(origin).post('/api/auth/sign-in').set('x-steward-csrf', '1').send({ secret }).expect(204);
});

it('makes a token that works until it is revoked', async () => {
  const token = (await run(['tokens', 'create', 'kitchen tablet'])).stdout.trim();
  const list = () =>
    runCli(['tokens', 'list', '--json'], { home: steward.server.home, env: { STEWARD_TOKEN: token } });
  const [{ id, name }] = (await list()).json();
  expect(name).toBe('kitchen tablet');

  await run(['tokens', 'revoke', id]);

  expect(await list()).toMatchObject({ status: 1, stderr: expect.stringContaining('refused the token') });
});

describe('memory', () => {
  it('adds, corrects, finds and forgets', async () => {
    const { id } = (await json(['memory', 'add', 'The boiler is serviced in May'])).value;
    await run(['memory', 'correct', id, '-'], 'The boiler is serviced in June\n');
    expect((await json(['memory', 'list', 'boiler'])).value).toMatchObject([
      { id, text: 'The boiler is serviced in June' },
    ]);

    await run(['memory', 'forget', id]);
    expect((await run(['memory', 'list'])).stdout).toBe('There are no such memories.\n');
  });

  it('follows pages up to the limit, and says when there is more', async () => {
    for (let shelf = 1; shelf <= 203; shelf++) {
      await steward.server.api
        .post('/api/memory')
        .send({ text: `Shelf ${shelf}` })
        .expect(201);
    }
    const listed = await run(['memory', 'list', '--limit', '202', '--json']);

    expect(listed.json()).toHaveLength(202);
    expect(listed.json().at(-1).text).toBe('Shelf 2');
    expect(listed.stderr).toMatch('Raise --limit');
  });
});
