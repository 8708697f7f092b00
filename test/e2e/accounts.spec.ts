import { readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { AccountsService } from '#libs/models';
import { startTestServer, type TestServer } from '../harness/index.js';
import { type ModelServer, says, startModelServer, status } from '../harness/model.js';

const KEY = 'sk-attic-90b1d3f6e2';

let model: ModelServer;

beforeAll(async () => {
  model = await startModelServer();
});
afterAll(() => model.close());
beforeEach(() => model.reset());

function add(server: TestServer, fields: object = {}) {
  const draft = {
    preset: 'openai-compatible',
    name: 'attic',
    baseUrl: model.url,
    key: KEY,
    model: 'scripted',
  };
  return server.api.post('/api/accounts').send({ ...draft, ...fields });
}

async function test(server: TestServer, name = 'attic') {
  return (await server.api.post(`/api/accounts/${name}/test`).expect(200)).body;
}

describe('model accounts', () => {
  let server: TestServer;
  const defaults = async () => {
    const { body } = await server.api.get('/api/accounts').expect(200);
    return (body as { name: string; isDefault: boolean }[])
      .filter((one) => one.isDefault)
      .map(({ name }) => name);
  };

  beforeAll(async () => {
    server = await startTestServer({ plugins: [] });
  });
  beforeEach(() => server.sql('truncate steward.model_accounts, steward.secrets cascade'));

  it('are added and tested, with a key that goes only to the provider', async () => {
    const { body } = await add(server, { key: ` ${KEY}\n` }).expect(201);
    expect(body).toEqual({
      name: 'attic',
      provider: 'openai-compatible',
      baseUrl: model.url,
      model: 'scripted',
      hasKey: true,
      price: null,
      isDefault: true,
      source: 'stored',
    });
    model.script(says('ready'), status(401, `${KEY} is revoked.`));
    expect(await test(server)).toEqual({ ok: true, message: 'The account works: scripted answered.' });
    expect(model.headers[0]!.authorization).toBe(`Bearer ${KEY}`);
    expect(await test(server)).toEqual({
      ok: false,
      message: expect.stringContaining('‹secret:account.attic› is revoked'),
    });

    const [secret] = await server.sql<{ sealed: Buffer }>('select sealed from steward.secrets');
    expect(secret!.sealed.includes(KEY)).toBe(false);
    expect((await stat(join(server.home, 'vault.key'))).mode & 0o777).toBe(0o600);
  });

  it.each([
    ['anthropic', 'x-api-key'],
    ['openai', 'authorization'],
    ['google', 'x-goog-api-key'],
    ['ollama', 'authorization'],
  ])('list the models of %s, before and after they are saved', async (preset, header) => {
    const draft = { preset, baseUrl: model.url, key: KEY };
    await server.api
      .post('/api/accounts/models')
      .send(draft)
      .expect(200, { models: ['scripted'] });
    await add(server, { preset, name: undefined }).expect(201);
    await server.api.get(`/api/accounts/${preset}/models`).expect(200, { models: ['scripted'] });
    expect(model.headers.map((headers) => headers[header])).toEqual(
      Array(2).fill(expect.stringContaining(KEY)),
    );
  });

  it('send no stored key to a new address', async () => {
    const elsewhere = await startModelServer();
    const edit = (changes: object) => server.api.patch('/api/accounts/attic').send(changes);
    await add(server).expect(201);
    await edit({ baseUrl: `${model.url}/`, model: 'larger', key: '' }).expect(200);
    for (const key of [undefined, '', ' '])
      await edit({ baseUrl: elsewhere.url, key }).expect(400, /Enter the key again/);
    await edit({ baseUrl: elsewhere.url, key: 'sk-fresh-11223344' }).expect(200);
    await test(server);
    await edit({ key: null }).expect(200);
    await test(server);
    await elsewhere.close();
    expect(elsewhere.headers.map(({ authorization }) => authorization)).toEqual([
      'Bearer sk-fresh-11223344',
      undefined,
    ]);
    expect(await server.sql('select from steward.secrets')).toEqual([]);
  });

  it('have a default only where the owner put it', async () => {
    await Promise.all(['a', 'b', 'c'].map((name) => add(server, { name }).expect(201)));
    expect(await defaults()).toHaveLength(1);
    await add(server, { name: 'd', isDefault: true }).expect(201);
    expect(await defaults()).toEqual(['d']);

    await server.api.delete('/api/accounts/d').expect(204);
    await add(server, { name: 'e' }).expect(201);
    expect(await server.app.get(AccountsService).resolve({})).toEqual({
      ok: false,
      message: expect.stringContaining('No model account is the default'),
    });
    await server.api.post('/api/accounts/b/default').expect(200);
    expect(await defaults()).toEqual(['b']);
  });

  it.each([
    [{ preset: 'anthropic', key: '' }, 400, 'Anthropic needs an API key'],
    [{ baseUrl: undefined }, 400, "server's address"],
    [{ name: 'Two Words' }, 400, 'lower-case'],
    [{ name: 'environment' }, 400, 'kept for STEWARD_MODEL_URL'],
    [{ model: ' ' }, 400, 'model'],
    [{ price: { input: -1, output: 1 } }, 400, 'input'],
    [{ price: [] }, 400, 'price'],
    [{ name: 'taken' }, 409, 'already an account'],
  ])('refuse %j', async (fields, code, reason) => {
    await add(server, { name: 'taken' }).expect(201);
    expect((await add(server, fields).expect(code)).body.message).toContain(reason);
    expect(await server.sql('select from steward.secrets')).toHaveLength(1);
  });
});

describe("the environment's account", () => {
  it('is the default with no set-up, and changes only in the environment', async () => {
    const server = await startTestServer({ plugins: [], env: model.env });
    await add(server).expect(201);
    expect((await server.api.get('/api/accounts')).body).toMatchObject([
      { name: 'environment', source: 'environment', isDefault: true, hasKey: true },
      { name: 'attic', isDefault: false },
    ]);
    model.script(says('ready'));
    expect(await test(server, 'environment')).toMatchObject({ ok: true });
    await server.api.patch('/api/accounts/environment').send({ model: 'other' }).expect(409);
    await server.api.delete('/api/accounts/environment').expect(409);
    await server.api.post('/api/accounts/attic/default').expect(409, /STEWARD_MODEL_URL/);
  });
});

describe('the vault, after a restart', () => {
  let first: TestServer;
  let keyFile: string;

  beforeEach(async () => {
    first = await startTestServer({ plugins: [] });
    keyFile = join(first.home, 'vault.key');
    await add(first).expect(201);
    await first.close();
  });

  it('scrubs a key before it is first used, also from a key file saved on Windows', async () => {
    await writeFile(keyFile, `\uFEFF${(await readFile(keyFile, 'utf8')).trim()}\r\n`);
    const server = await startTestServer({ plugins: [], env: first.env });
    const { body } = await server.api.delete(`/api/accounts/${KEY}`).expect(404);
    expect(body.message).toContain('‹secret:account.attic›');
  });

  it('asks for the key again when its own key file is lost', async () => {
    await rm(keyFile);
    const server = await startTestServer({ plugins: [], env: first.env });
    expect(await test(server)).toEqual({ ok: false, message: expect.stringContaining('Restore vault.key') });
    await server.api.patch('/api/accounts/attic').send({ key: KEY }).expect(200);
    model.script(says('ready'));
    expect(await test(server)).toMatchObject({ ok: true });
  });
});
