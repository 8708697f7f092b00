import { beforeAll, beforeEach, expect, it } from '@jest/globals';
import type { HostCall } from '#libs/kernel';
import { AccountsAreaProvider } from '#libs/models';
import { runCli, startTestServer, type TestServer } from '../../harness/index.js';
import { ownerOf } from '../../harness/owner.js';
import { startWebSite, type WebSite } from '../../harness/web-site.js';

const KEY = 'sk-studio-41c7e9b0';
const PICTURE = Buffer.from('not really a picture');
const DRAWN = {
  output: [
    { type: 'image_generation_call', result: PICTURE.toString('base64'), revised_prompt: 'A grey heron' },
  ],
  usage: { input_tokens: 1_000, output_tokens: 500 },
};

let server: TestServer;
let provider: WebSite;
const owner = ownerOf(() => server);
const area = (call: HostCall = {}, name = 'easel') =>
  server.app.get(AccountsAreaProvider).viewFor({ name }, call);
const draw = (prompt = 'A heron') => area({ agentId: 'assistant' }).generateCodexImage('studio', { prompt });
const bind = () => area({ isOwnerOnly: true }).bind('studio');

beforeAll(async () => {
  server = await startTestServer({
    plugins: [{ name: 'easel', version: '1.0.0', uses: ['accounts'], tools: [] }],
  });
  provider = await startWebSite();
});
beforeEach(async () => {
  provider.reset();
  provider.answer = (response) => response.end(JSON.stringify(DRAWN));
  await server.api.delete('/api/accounts/studio');
  const price = { input: 10, output: 20 };
  await owner
    .post('/api/accounts', {
      preset: 'openai',
      name: 'studio',
      baseUrl: `${provider.url}/v1`,
      key: KEY,
      model: 'painter',
      price,
    })
    .expect(201);
});

it('lists every account as it stands, without its key', async () => {
  await server.api.patch('/api/accounts/studio').send({ model: 'sketcher' }).expect(200);
  expect(area().list()).toEqual([
    {
      id: 'studio',
      label: 'studio',
      kind: 'openai',
      enabled: true,
      configured: true,
      defaultModel: 'sketcher',
      baseUrl: `${provider.url}/v1`,
    },
  ]);
});

it('hands a key only to a plugin that the owner bound, and only for as long', async () => {
  const cli = async (...args: string[]) => (await runCli(['--json', 'accounts', ...args], server)).json();
  await expect(area({ agentId: 'owner' }).bind('studio')).rejects.toThrow('ownerOnly');
  await expect(area().resolve('studio')).rejects.toThrow('steward accounts bind studio easel');
  await expect(draw()).rejects.toThrow('not bound');

  await cli('bind', 'studio', 'easel');
  expect(await area().resolve('studio', 'other')).toMatchObject({
    kind: 'openai',
    secret: KEY,
    model: 'other',
  });
  await expect(area({}, 'mail').resolve('studio')).rejects.toThrow('not bound');
  expect(await cli('bindings')).toMatchObject([{ account: 'studio', plugin: 'easel' }]);

  await cli('unbind', 'studio', 'easel');
  await expect(area().resolve('studio')).rejects.toThrow('not bound');
  expect(provider.heard).toEqual([]);
});

it('binds no plugin that is not there, and leaves no binding for the next account of the same name', async () => {
  await server.api.put('/api/accounts/studio/plugins/easle').expect(404);
  await bind();
  await server.api.delete('/api/accounts/studio').expect(204);
  expect(await owner.get('/api/accounts/bindings')).toEqual([]);
});

it("draws with the account's image tool from a scrubbed prompt, and stops at the daily cap", async () => {
  await bind();
  const references = [{ bytes: Buffer.from('abc'), mime: 'image/png' }];
  const image = await area({ agentId: 'assistant' }).generateCodexImage('studio', {
    prompt: `A heron ${KEY}`,
    references,
    size: '1024x1536',
  });
  expect(image).toEqual({ bytes: PICTURE, mime: 'image/png', revisedPrompt: 'A grey heron' });
  expect(provider.heard).toMatchObject([
    { url: '/v1/responses', headers: { authorization: `Bearer ${KEY}` } },
  ]);
  expect(JSON.parse(provider.heard[0]!.body)).toMatchObject({
    model: 'painter',
    input: [
      { content: [{ text: 'A heron ‹secret:account.studio›' }, { image_url: 'data:image/png;base64,YWJj' }] },
    ],
    tools: [{ type: 'image_generation', size: '1024x1536' }],
  });
  expect((await owner.get('/api/spend')).agents).toMatchObject([
    { agentId: 'assistant', calls: 1, costUsd: 0.27 },
  ]);

  await server.api.patch('/api/spend/limits').send({ dailyUsd: 0.25 }).expect(200);
  await expect(draw()).rejects.toThrow('daily cap');
  expect(provider.heard).toHaveLength(1);
  await server.api.patch('/api/spend/limits').send({ dailyUsd: 100 }).expect(200);
});

it('says why there is no picture, and never quotes the key', async () => {
  await bind();
  await expect(draw(' ')).rejects.toThrow('prompt');
  provider.answer = (response) =>
    response.writeHead(401).end(JSON.stringify({ error: { message: `Bad key ${KEY}` } }));
  await expect(draw()).rejects.toThrow('"studio" answered 401 (Bad key ‹secret:account.studio›)');
  provider.answer = (response) => response.end(JSON.stringify({ output: [{ type: 'message' }] }));
  await expect(draw()).rejects.toThrow('no picture');
  await expect(area().withCodexProfile('studio', async () => {})).rejects.toThrow('no Codex profiles');
});
