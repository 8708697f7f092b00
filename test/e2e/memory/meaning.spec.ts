import { beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { Embeddings, MemoryAreaProvider } from '#libs/memory';
import { Recollections } from '#libs/reflection';
import { chatSuite } from '../../harness/chat-suite.js';
import { startEmbeddings } from '../../harness/embeddings.js';
import { eventually, runCli } from '../../harness/index.js';

const DOCTOR = 'My doctor is on Mill Lane';
const CAR = 'The car needs winter tyres';
const PATH = '/api/memory/embeddings';

const suite = chatSuite();
const { owner, clock } = suite;
let service: Awaited<ReturnType<typeof startEmbeddings>>;

beforeAll(async () => {
  service = await startEmbeddings();
  for (const preset of ['openai-compatible', 'openai', 'google', 'anthropic']) {
    const account = { preset, baseUrl: service.url, key: 'sk-embeddings-5d1e7c', model: 'chat' };
    await owner.post('/api/accounts', { ...account, price: { input: 1_000, output: 0 } }).expect(201);
  }
});
beforeEach(async () => {
  await suite.server.api.delete(PATH).expect(200);
  await suite.server.sql('truncate steward.memories, steward.daily_usage cascade');
  service.reset();
});

const choose = (model = 'small', account = 'openai-compatible') =>
  suite.server.api.put(PATH).send({ account, model });
const add = async (text: string, key?: string) =>
  (await owner.post('/api/memory', { text, key }).expect(201)).body;
const memoryOf = (agentId: string) => suite.server.app.get(MemoryAreaProvider).viewFor({ agentId });
const search = (q: string) => owner.get(`/api/memory/search?q=${encodeURIComponent(q)}`);
const found = async (q: string): Promise<string[]> =>
  (await search(q)).items.map(({ text }: { text: string }) => text);
const sent = () => service.requests.flatMap(({ texts }) => texts);

/** The status, once no job is left. */
async function settled() {
  await eventually(async () => {
    expect(await suite.server.sql('select has_job from steward.memory_embedding')).toEqual([
      { has_job: false },
    ]);
  });
  return owner.get(PATH);
}

async function embedded(...texts: string[]) {
  for (const text of texts) await add(text);
  await choose().expect(200);
  return settled();
}

describe('search by meaning', () => {
  it('is by words alone until a model is chosen, which then catches up on old notes', async () => {
    await add(DOCTOR);
    await suite.server.sql(`
      insert into steward.memories (id, kind, text, scope, agent_id, untrusted, search, created_at)
      select uuidv7(), 'note', 'Filler ' || n, 'shared', 'owner', '[]', 'filler', now() from generate_series(1, 300) n`);
    expect(await search('physician')).toEqual({ items: [], isByMeaning: false, problem: null });
    expect(service.requests).toEqual([]);

    expect(await embedded()).toMatchObject({ entries: 301, embedded: 301, problem: null });
    expect(service.requests.map(({ texts }) => texts.length)).toEqual([1, 64, 64, 64, 64, 45]);
    expect(await search('physician')).toMatchObject({
      items: [{ text: DOCTOR, similarity: 1 }],
      isByMeaning: true,
    });
  });

  it.each([
    ['openai', '/v1/embeddings'],
    ['google', '/v1/models/small:batchEmbedContents'],
  ])("speaks %s's protocol", async (account, path) => {
    for (const text of [DOCTOR, CAR]) await add(text);
    await choose('small', account).expect(200);
    await settled();
    expect(service.requests.at(-1)).toMatchObject({ path, texts: [CAR, DOCTOR] });
    expect(await found('vehicle')).toEqual([CAR]);
  });

  it('puts an exact code before notes that only mean the same', async () => {
    await embedded('Invoice KX-4471 is paid', 'Invoice KX-9902 is late', 'The gas bill comes in May');
    expect((await found('bill KX-4471'))[0]).toBe('Invoice KX-4471 is paid');
  });

  it("keeps an agent's notes from other agents and from hooks", async () => {
    await memoryOf('cook').note('The espresso machine leaks');
    await add('oat milk', 'coffee');
    await embedded(DOCTOR);
    expect(await memoryOf('cook').recall('coffee')).toMatchObject([{ text: 'The espresso machine leaks' }]);
    expect(await memoryOf('coach').recall('coffee')).toEqual([]);

    const hooks = suite.server.app.get(Recollections);
    const ask = (query: string) => ({ query, limit: 8, minSimilarity: 0.18, plugin: 'diary' });
    expect(await hooks.searchMemories(ask('espresso'))).toEqual([]);
    expect(await hooks.searchMemories(ask('physician'))).toMatchObject([{ source: 'note', text: DOCTOR }]);
    expect(await hooks.searchFacts(ask('espresso'))).toEqual([
      { text: 'coffee: oat milk', category: 'preference', score: 1, untrusted: [] },
    ]);
    expect((await owner.get('/api/spend')).agents).toContainEqual(
      expect.objectContaining({ agentId: 'plugin:diary', calls: 2, costUsd: 0.02 }),
    );
  });

  it('embeds what is new or corrected, everything for another model, and nothing on an idle day', async () => {
    await embedded(DOCTOR);
    const { id } = await add(CAR);
    await settled();
    await suite.server.api.patch(`/api/memory/${id}`).send({ text: 'My sister likes figs' }).expect(200);
    await settled();
    expect([await found('vehicle'), await found('sibling')]).toEqual([[], ['My sister likes figs']]);

    service.reset();
    clock.passHours(24);
    await suite.server.app.get(Embeddings).retryIfDue();
    await settled();
    await found('sibling');
    expect(sent()).toEqual([]);

    await choose('large').expect(200);
    await settled();
    expect(service.requests.at(-1)).toMatchObject({
      model: 'large',
      texts: ['My sister likes figs', DOCTOR],
    });
  });

  it('stores no vector of a text that was corrected while the model worked', async () => {
    await embedded();
    const release = Promise.withResolvers<undefined>();
    service.intercept = () => release.promise;
    const { id } = await add(CAR);
    await eventually(() => expect(sent()).toContain(CAR));
    await suite.server.api.patch(`/api/memory/${id}`).send({ text: DOCTOR }).expect(200);
    release.resolve(undefined);
    await settled();
    expect([await found('vehicle'), await found('physician')]).toEqual([[], [DOCTOR]]);
  });

  it('keeps no vector of a forgotten note, or of one from which a secret was scrubbed', async () => {
    const value = 'espresso3f9a60c1';
    const { id } = await add(CAR);
    await embedded(`The router takes ${value}`);
    await suite.server.api.delete(`/api/memory/${id}`).expect(204);
    expect(await suite.server.sql('select from steward.memory_vectors')).toHaveLength(1);
    expect(await found('coffee')).toHaveLength(1);

    await owner.call('secrets.put', { name: 'router', value });
    await owner.call('secrets.scrub_history');
    expect(await settled()).toMatchObject({ embedded: 1 });
    expect(await found('coffee')).toEqual([]);
  });

  it('sends no part of a secret that lies across the cut', async () => {
    const value = 'pasted3f9a60c1d27b';
    const text = `${'word '.repeat(398)}${value}`;
    await add(text);
    await owner.call('secrets.put', { name: 'modem', value });
    await embedded();
    await memoryOf('cook').recall(text);
    expect(sent().map((one) => /pasted\w*|‹secret/.exec(one)?.[0])).toEqual([
      undefined,
      '‹secret',
      '‹secret',
    ]);
  });

  it('lets no note that the model refuses hold up the others', async () => {
    service.intercept = ({ texts }) =>
      texts.some((text) => text.length > 600 || /poison/.test(text)) ? 500 : undefined;
    const long = `The car. ${'More. '.repeat(1_000)}`.trim();
    expect(await embedded(DOCTOR, 'poison', long)).toMatchObject({ embedded: 2, refused: 1, problem: null });
    expect([await found('vehicle'), await found('physician')]).toEqual([[long], [DOCTOR]]);
    expect(await found('poison')).toEqual(['poison']);
  });

  it('does not take a passing fault for a refusal', async () => {
    await embedded();
    service.reset();
    service.intercept = () => (service.requests.length === 1 ? 500 : undefined);
    await add(CAR);
    expect(await settled()).toMatchObject({ embedded: 1, refused: 0 });
  });

  it('falls back on words while the account fails, and catches up afterwards', async () => {
    await embedded(DOCTOR);
    service.intercept = () => 503;
    await add(CAR);
    expect(await settled()).toMatchObject({
      embedded: 1,
      refused: 0,
      problem: expect.stringContaining('503'),
    });
    expect(await search('tyres')).toMatchObject({
      items: [{ text: CAR }],
      problem: expect.stringContaining('503'),
    });

    service.reset();
    clock.passHours(1);
    await suite.server.app.get(Embeddings).retryIfDue();
    expect(await settled()).toMatchObject({ embedded: 2, problem: null, retryAt: null });
    expect(await found('vehicle')).toEqual([CAR]);
  });

  it('waits for a silent account once, and not on each search', async () => {
    await embedded(CAR);
    const release = Promise.withResolvers<undefined>();
    service.reset();
    service.intercept = () => release.promise;
    expect(await search('tyres')).toMatchObject({
      items: [{ text: CAR }],
      problem: expect.stringContaining('2 s'),
    });
    expect(await found('winter')).toEqual([CAR]);
    expect(sent()).toEqual(['tyres']);
    release.resolve(undefined);
  });

  it('shows under Spend, and makes no call past the cap', async () => {
    await embedded(CAR);
    expect((await owner.get('/api/spend')).agents).toContainEqual(
      expect.objectContaining({ agentId: 'steward:memory', calls: expect.any(Number) }),
    );
    service.reset();
    await suite.server.api.patch('/api/spend/limits').send({ dailyUsd: 0.01 }).expect(200);
    await add(DOCTOR);
    expect((await settled()).problem).toContain('daily cap');
    expect(await search('doctor')).toMatchObject({ items: [{ text: DOCTOR }], isByMeaning: false });
    expect(sent()).toEqual([]);
    await suite.server.api.patch('/api/spend/limits').send({ dailyUsd: 5 }).expect(200);
  });

  it('says so when the model behind the name has changed', async () => {
    await embedded(CAR);
    service.dimensions = 32;
    expect((await search('vehicle')).problem).toContain('Choose the model again');
    await embedded();
    expect(await found('vehicle')).toEqual([CAR]);
  });

  it('refuses a choice that does not work, and keeps the old one', async () => {
    await embedded(CAR);
    await choose('small', 'anthropic').expect(400, /makes no embeddings/);
    await choose('small', 'nobody').expect(400, /no model account named/);
    service.intercept = () => 404;
    await choose('typo').expect(400, /Check the model's name/);
    expect(await owner.get(PATH)).toMatchObject({ choice: { model: 'small' }, embedded: 1 });
  });

  it('is chosen and used from the command line', async () => {
    await add(CAR);
    const chosen = await runCli(['memory', 'embeddings', 'openai', 'small'], suite.server);
    expect(chosen.stdout).toContain('small, of the account openai');
    await settled();
    expect((await runCli(['memory', 'search', 'vehicle'], suite.server)).stdout).toContain(CAR);
  });
});
