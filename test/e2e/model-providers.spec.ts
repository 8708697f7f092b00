import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { PROVIDERS, type TranscriptEntry } from '#libs/models';
import { calls, says, status, thinks, together } from '../harness/model.js';
import { anthropic } from '../harness/model/anthropic.dialect.js';
import { chat } from '../harness/model/chat.dialect.js';
import { google } from '../harness/model/google.dialect.js';
import { answered, KEY, Lab, tool, user } from '../harness/model/lab.js';
import { responses } from '../harness/model/responses.dialect.js';
import { ModelServer } from '../harness/model/server.js';

const servers = {
  anthropic: new ModelServer<unknown>(anthropic),
  openai: new ModelServer<unknown>(responses),
  google: new ModelServer<unknown>(google),
  'openai-compatible': new ModelServer<unknown>(chat),
};

const PICTURE = { mime: 'image/png', data: 'iVBORw0KGgoAAAAN' };
const SCREENSHOT = { mime: 'image/jpeg', data: '/9j/4AAQSkZJRgAB' };

beforeAll(() => Promise.all(Object.values(servers).map((server) => server.listen())));
afterAll(() => Promise.all(Object.values(servers).map((server) => server.close())));
afterEach(() => Object.values(servers).forEach((server) => server.reset()));

describe.each(PROVIDERS)('an account with %s', (provider) => {
  const server = servers[provider];
  const lab = () => new Lab(provider, server.url);
  const lastSent = () => JSON.stringify(server.requests.at(-1));

  it('streams an answer, sends its key, and counts the tokens', async () => {
    server.script(says('Good ', 'morning.'));
    const heard: string[] = [];
    const reply = await lab().reply({ onText: (delta) => heard.push(delta) });
    expect(heard).toEqual(['Good ', 'morning.']);
    expect(reply).toMatchObject({
      text: 'Good morning.',
      usage: { inputTokens: 100, cachedTokens: 40, outputTokens: 10 },
      warnings: [],
    });
    expect(JSON.stringify(server.headers)).toContain(KEY);
  });

  it('calls tools whose names no provider would take, and maps them back', async () => {
    const long = 'mcp.garden_station.seasonal_rainfall_and_soil_moisture_summary_by_bed_as';
    const names = ['larder.add', 'larder_add', 'larder__add', `${long}_csv`, `${long}_pdf`];
    const tools = names.map((name) => tool(name));
    server.script(() => {
      const offered = lastSent().matchAll(/"name":"((?:larder|mcp)[^"]*)"/g);
      return together(...Array.from(offered, ([, name]) => calls(name!, { at: 1 })));
    }, says('All done.'));
    const reply = await lab().reply({ tools });
    expect(reply.toolCalls.map((call) => call.tool)).toEqual(names.toSorted());
    expect(reply.toolCalls[0]).toMatchObject({ args: { at: 1 }, fault: null });
    expect((await lab().reply({ tools, transcript: [user('Go.'), ...answered(reply)] })).text).toBe(
      'All done.',
    );
  });

  it('takes a transcript that other models wrote', async () => {
    const foreign = (id: string): TranscriptEntry[] => {
      const toolCalls = [{ id, tool: 'a tool that is gone', args: null, fault: 'Not JSON.' }];
      return answered({ text: ' ', toolCalls, replay: null }, '');
    };
    const silence: TranscriptEntry = { role: 'assistant', text: '', toolCalls: [], replay: null };
    server.script(says('Fine.'));
    const transcript = [
      user('Go.'),
      ...foreign('f.x:0'),
      ...foreign('c0'),
      ...foreign('c0'),
      silence,
      user('And?'),
    ];
    expect((await lab().reply({ transcript })).text).toBe('Fine.');
  });

  it('is offered a schema with a union at its root', async () => {
    server.script(says('Fine.'));
    const inputSchema = { type: 'object', oneOf: [{ properties: { left: { type: 'string' } } }, {}] };
    await lab().reply({ tools: [{ ...tool('pick.one'), inputSchema }] });
    expect(lastSent()).toContain('"left"');
  });

  it("is shown the owner's images and those of tools", async () => {
    server.script(says('I see both.'));
    await lab().reply({
      transcript: [
        { role: 'user', text: '', images: [PICTURE] },
        {
          role: 'assistant',
          text: '',
          toolCalls: [{ id: 'c', tool: 'web.shot', args: {}, fault: null }],
          replay: null,
        },
        {
          role: 'tool',
          results: [{ callId: 'c', tool: 'web.shot', text: 'ok', isError: false, image: SCREENSHOT }],
        },
      ],
    });
    expect(lastSent()).toContain(PICTURE.data);
    expect(lastSent()).toContain(SCREENSHOT.data);
  });

  it('gets its own reasoning back, which no other model sees and nobody is shown', async () => {
    const tools = [tool('lamp.on')];
    server.script(
      together(thinks('weighing-it', 'sig-fern'), calls('lamp__on', {}, { signature: 'sig-moss' })),
    );
    const heard: string[] = [];
    const reply = await lab().reply({ tools, onText: (delta) => heard.push(delta) });
    expect([reply.text, ...heard]).toEqual(['']);

    const transcript = [user('Lights.'), ...answered(reply)];
    server.script(says('Lit.'), says('Lit.'));
    await lab().reply({ tools, transcript });
    const expected = {
      anthropic: ['weighing-it', 'sig-fern'],
      openai: ['sig-fern'],
      google: ['weighing-it', 'sig-fern', 'sig-moss'],
      'openai-compatible': ['"reasoning_content":"weighing-it"', '"thought_signature":"sig-moss"'],
    };
    for (const piece of expected[provider]) expect(lastSent()).toContain(piece);

    await lab().reply({ tools, transcript, model: 'another' });
    expect(lastSent()).not.toMatch(/weighing-it|sig-/);
    for (const other of PROVIDERS.filter((name) => name !== provider)) {
      servers[other].script(says('Lit.'));
      await new Lab(other, servers[other].url).reply({ tools, transcript });
      expect(JSON.stringify(servers[other].requests)).not.toMatch(/weighing-it|sig-/);
    }
  });

  it('neither hears a secret nor repeats one', async () => {
    server.script(
      together(says('It is ', KEY.slice(0, 9), KEY.slice(9), '.'), calls('note__add', { text: KEY })),
    );
    const earlier = {
      text: KEY,
      toolCalls: [{ id: 'c', tool: 'note.add', args: { [KEY]: KEY }, fault: null }],
      replay: null,
    };
    const heard: string[] = [];
    const reply = await lab().reply({
      system: `Key: ${KEY}`,
      tools: [{ ...tool('note.add', { text: { description: KEY } }), description: KEY }],
      transcript: [user(KEY), ...answered(earlier, KEY)],
      onText: (delta) => heard.push(delta),
    });
    expect(lastSent()).not.toContain(KEY);
    expect(heard.join('')).toBe('It is ‹secret:key›.');
    expect(reply).toMatchObject({
      text: 'It is ‹secret:key›.',
      toolCalls: [{ args: { text: '‹secret:key›' } }],
    });
  });

  it('is tried again when overloaded, but not when it refuses', async () => {
    server.script(status(529, 'Busy.'), says('Here.'), status(401, `Bad key ${KEY}.`));
    expect(await lab().reply()).toMatchObject({
      text: 'Here.',
      warnings: [expect.stringContaining('529 (Busy)')],
    });
    expect(await lab().ask()).toEqual({
      kind: 'failed',
      reason: 'provider',
      message: 'The account "lab" (scripted) answered 401 (Bad key ‹secret:key›). Check the account\'s key.',
    });
    expect(server.requests).toHaveLength(3);
  });

  it('does not follow a redirect with its key', async () => {
    const elsewhere = await new ModelServer(chat).listen();
    server.script(status(307, 'Moved.', { location: elsewhere.url }));
    const outcome = await lab().ask();
    await elsewhere.close();
    expect(outcome).toMatchObject({ message: expect.stringContaining('follows no redirect') });
    expect(elsewhere.headers).toEqual([]);
  });
});

describe('the cached prefix', () => {
  it('only grows, whatever the order of the tools or the tool choice', async () => {
    const server = servers['openai-compatible'];
    const lab = new Lab('openai-compatible', server.url);
    const tools = [tool('b.two'), tool('a.one')];
    server.script(calls('a__one'), says('Done.'));
    const reply = await lab.reply({ tools });
    await lab.reply({
      tools: tools.toReversed(),
      toolChoice: 'none',
      transcript: [user('Hello.'), ...answered(reply)],
    });
    const [first, second] = server.requests as { tools: unknown; messages: unknown[] }[];
    expect(JSON.stringify(second!.tools)).toBe(JSON.stringify(first!.tools));
    expect(second!.messages.slice(0, 2)).toEqual(first!.messages);
  });

  it('is marked for Anthropic after the system prompt and the latest message', async () => {
    servers.anthropic.script(says('Yes.'));
    const earlier: TranscriptEntry = { role: 'assistant', text: 'Hi.', toolCalls: [], replay: null };
    await new Lab('anthropic', servers.anthropic.url).reply({
      transcript: [user('One.'), earlier, user('Two.')],
    });
    const marked = JSON.stringify(servers.anthropic.requests).matchAll(/"text":"([^"]+)","cache_control"/g);
    expect(Array.from(marked, ([, text]) => text)).toEqual(['Be brief.', 'Two.']);
  });
});

describe("Gemini's narrow schemas", () => {
  const awkward = tool('scale.read', { unit: { const: 'gram' }, not: { type: ['boolean', 'string'] } });

  it('leave out only the tool that cannot be reduced, and say so', async () => {
    servers.google.script(says('Fine.'));
    const tools = [awkward, tool('far.off', { shape: { $ref: 'urn:shapes:box' } })];
    const { warnings } = await new Lab('google', servers.google.url).reply({ tools });
    expect(warnings).toEqual([expect.stringMatching(/^The tool far\.off was not offered.*urn:shapes:box/)]);
    expect(JSON.stringify(servers.google.requests)).toMatch(/scale__read.*"not":/);
  });

  it.each([
    ['google/gemini-pro', 1],
    ['house-model', 2],
  ])('are sent through a proxy that calls it %s', async (model, requestCount) => {
    const server = servers['openai-compatible'];
    const refusal = status(400, 'Unknown name "const" at tools[0].function_declarations[0]');
    const strict = (request: unknown) =>
      JSON.stringify(request).includes('"const"') ? refusal : says('Fine.');
    server.script(strict, strict);
    await new Lab('openai-compatible', server.url).reply({ tools: [awkward], model });
    expect(server.requests).toHaveLength(requestCount);
  });
});
