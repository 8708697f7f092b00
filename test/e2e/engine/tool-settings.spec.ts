import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, beforeAll, beforeEach, describe, expect, it, jest } from '@jest/globals';
import { z } from 'zod';
import { describeIssues } from '#libs/plugin-sdk';
import { ToolSettings } from '#libs/tool-settings';
import { chatSuite } from '../../harness/chat-suite.js';
import { runCli } from '../../harness/index.js';
import { agentFile } from '../../harness/owner.js';
import { lab } from './lab.js';

const suite = chatSuite([lab({ read: {} }).manifest]);
const { owner } = suite;

const OPTIONAL = z.strictObject({
  limit: z.int().positive().default(10),
  label: z.string().optional(),
  tags: z.array(z.string()).default([]),
});
const REQUIRED = OPTIONAL.extend({ room: z.string() });

let settings: ToolSettings;
let undo = () => {};

function declare(schema: z.ZodType) {
  const faultIn = jest.fn(async (values: unknown) => {
    const { error } = schema.safeParse(values);
    return error ? describeIssues(error) : null;
  });
  undo = settings.register({
    plugin: 'lab',
    schema: z.toJSONSchema(schema, { io: 'input' }),
    acceptsNoSettings: schema.safeParse({}).success,
    faultIn,
  });
  return faultIn;
}

const pathOf = (id = '') => join(suite.server.home, 'agents', id, 'tool-settings.json');
const problemOf = async (id: string) => (await suite.server.api.get(`/api/agents/${id}`)).body.problem;
const setOwn = (id: string, values: unknown, plugin = 'lab') =>
  suite.server.api.put(`/api/agents/${id}/tool-settings/${plugin}`).send({ values });
const setDefaults = (values: unknown, plugin = 'lab') =>
  suite.server.api.put(`/api/tool-settings/${plugin}`).send({ values });
const patch = (id: string, body: object) => suite.server.api.patch(`/api/agents/${id}`).send(body);

beforeAll(() => {
  settings = suite.server.app.get(ToolSettings);
});
beforeEach(async () => {
  await owner.writeAgent('assistant', agentFile('assistant', ''));
  await owner.writeAgent('cook', agentFile('cook', 'lab'));
  await owner.writeAgent('scout', agentFile('scout', 'lab::read'));
});
afterEach(async () => {
  undo();
  for (const id of ['', 'assistant', 'cook', 'scout']) await rm(pathOf(id), { force: true });
});

describe('settings', () => {
  it("are the agent's over those for all agents, over the schema's", async () => {
    declare(OPTIONAL);
    await setDefaults({ label: 'Shared', tags: ['a'] }).expect(200);
    const { body } = await setOwn('cook', { tags: ['b'] }).expect(200);

    expect(body).toMatchObject([
      { plugin: 'lab', values: { tags: ['b'] }, inherited: { limit: 10, label: 'Shared', tags: ['a'] } },
    ]);
    expect(await settings.valuesFor('lab', 'cook')).toEqual({ label: 'Shared', tags: ['b'] });
    expect(await settings.valuesFor('lab', 'scout')).toEqual({ label: 'Shared', tags: ['a'] });
    expect(JSON.parse(await readFile(pathOf('cook'), 'utf8'))).toEqual({ lab: { tags: ['b'] } });
  });

  it('are refused at save when they are wrong, ungranted or too large, and the old ones stay', async () => {
    declare(OPTIONAL);
    await setOwn('cook', { limit: 3 }).expect(200);
    await setOwn('cook', { limit: -1 }).expect(400, /settings of cook for lab cannot be used: limit/);
    await setOwn('cook', [1]).expect(400, /values/);
    await setOwn('cook', { label: 'x'.repeat(70_000) }).expect(413, /64 KiB/);
    await setOwn('assistant', { limit: 3 }).expect(400, /is not granted/);
    await setDefaults({ limt: 3 }).expect(400, /defaults for lab cannot be used.*limt/);
    await setDefaults({ limit: 3 }, 'labs').expect(404, /labs/);
    expect(await settings.valuesFor('lab', 'cook')).toEqual({ limit: 3 });
  });

  it('for all agents may leave a required key to each, but may break no agent', async () => {
    declare(REQUIRED);
    expect(await problemOf('scout')).toMatch(/room/);
    await setOwn('cook', { room: 'Kitchen' }).expect(200);
    await setDefaults({ limit: 4 }).expect(200);
    await setDefaults({ limit: 0 }).expect(400, /settings of cook for lab cannot be used: limit/);
  });

  it('are saved with the grant that needs them, and leave with it', async () => {
    declare(REQUIRED);
    await patch('assistant', { tools: ['lab'] }).expect(400, /room/);
    await patch('assistant', { tools: ['lab'], toolSettings: { lab: { room: 'Hall' } } }).expect(200);
    await patch('assistant', { tools: [] }).expect(400, /not granted/);
    await patch('assistant', { name: '', toolSettings: { lab: { room: 'Attic' } } }).expect(400, /name/);
    expect(await settings.valuesFor('lab', 'assistant')).toEqual({ room: 'Hall' });

    await patch('assistant', { tools: [], toolSettings: { lab: {} } }).expect(200);
    await expect(readFile(pathOf('assistant'))).rejects.toThrow(/ENOENT/);
  });

  it('lose none of several changes made at once', async () => {
    declare(OPTIONAL);
    await patch('cook', { tools: ['lab', 'first?', 'second?'] }).expect(200);
    await Promise.all(
      ['lab', 'first', 'second'].map((plugin) => setOwn('cook', { limit: 1 }, plugin).expect(200)),
    );
    expect(Object.keys(JSON.parse(await readFile(pathOf('cook'), 'utf8')))).toHaveLength(3);
  });

  it('are put to the plugin once, and not at all when there are none', async () => {
    const faultIn = declare(OPTIONAL);
    await writeFile(pathOf('cook'), '{"lab": {"limit": 2}}');
    await suite.server.api.get('/api/agents').expect(200);
    await suite.server.api.get('/api/agents').expect(200);
    expect(faultIn.mock.calls).toEqual([[{ limit: 2 }]]);
  });

  it('cannot be saved while the plugin fails to answer, which holds no agent back', async () => {
    declare(OPTIONAL).mockRejectedValue(new Error('It crashed.'));
    await writeFile(pathOf('cook'), '{"lab": {"limit": 2}}');
    expect(await problemOf('cook')).toBeNull();
    expect((await setOwn('cook', { limit: 3 })).body.message).toBe(
      'lab could not check its settings: It crashed.',
    );
  });

  it('do not keep the list of agents waiting for a slow plugin, whose verdict counts once it comes', async () => {
    const verdict = Promise.withResolvers<string>();
    declare(OPTIONAL).mockReturnValue(verdict.promise);
    await writeFile(pathOf('cook'), '{"lab": {"limit": 2}}');
    expect(await problemOf('cook')).toBeNull();
    verdict.resolve('too few');
    expect(await problemOf('cook')).toMatch(/too few/);
  });

  it('are set and shown by the CLI, with each value read as its schema wants', async () => {
    declare(OPTIONAL);
    await setOwn('cook', { limit: 3 }).expect(200);
    const args = ['agents', 'settings', 'cook', 'lab', 'label=007', 'tags=["a=b"]', '--unset', 'limit'];
    const [own] = await Promise.all([
      runCli(args, suite.server),
      runCli(['agents', 'defaults', 'lab', 'limit=5'], suite.server),
    ]);
    expect(own.stdout).toMatch(/lab +label +"007" +here/);
    expect(await settings.valuesFor('lab', 'cook')).toEqual({ limit: 5, label: '007', tags: ['a=b'] });
  });
});

describe('a file edited by hand', () => {
  it.each([
    ['{"lab": {"limit": "many"}}', /^The settings of cook for lab cannot be used: limit/],
    [
      '{"lbs": {"limit": 1}}',
      /^agents\/cook\/tool-settings.json has settings for lbs, which the agent is not/,
    ],
    ['{"lab": {"limit": 1,}}', /^agents\/cook\/tool-settings.json is not valid JSON: .*line 1/],
    ['{"limit": 1}', /must hold the settings of limit as an object/],
    [Buffer.from('\uFEFF{}', 'utf16le'), /Save it as UTF-8/],
  ])('holds back only its agent: %s', async (content, problem) => {
    declare(OPTIONAL);
    await writeFile(pathOf('cook'), content);
    expect(await problemOf('cook')).toMatch(problem);
    expect(await problemOf('scout')).toBeNull();
  });

  it('holds back its agent when the plugin takes no settings', async () => {
    await writeFile(pathOf('cook'), '{"lab": {"limit": 1}}');
    expect(await problemOf('cook')).toMatch(/which takes none/);
  });

  it('is never overwritten while it cannot be read, and as the shared one stops only those who need it', async () => {
    declare(OPTIONAL);
    await writeFile(pathOf(), '{"lab": ');
    await setDefaults({ limit: 1 }).expect(400, /not valid JSON/);
    expect(await readFile(pathOf(), 'utf8')).toBe('{"lab": ');
    expect(await problemOf('cook')).toMatch(/^agents\/tool-settings.json/);
    expect(await problemOf('assistant')).toBeNull();
  });

  it('may have a byte order mark and CRLF', async () => {
    declare(OPTIONAL);
    await writeFile(pathOf('cook'), '\uFEFF{\r\n"lab": {"label": "Café"}\r\n}\r\n');
    expect(await settings.valuesFor('lab', 'cook')).toEqual({ label: 'Café' });
  });
});
