import { afterAll, beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import {
  calls,
  chunk,
  events,
  held,
  type ModelServer,
  says,
  startModelServer,
  status,
  together,
} from '../harness/model.js';
import { answered, Lab, tool, user } from '../harness/model/lab.js';

let server: ModelServer;
let lab: Lab;

beforeAll(async () => {
  server = await startModelServer();
});
afterAll(() => server.close());
beforeEach(() => {
  server.reset();
  lab = new Lab('openai-compatible', server.url);
});

const tools = [tool('blind.open')];
const call = (args: unknown, labels: object = { index: 0, id: 'c' }) => ({
  ...labels,
  function: { name: 'blind__open', arguments: args },
});

async function callsOf(deltas: object[], finish = 'tool_calls') {
  server.script(
    events(...deltas.map((delta) => chunk({ tool_calls: [delta] })), chunk({}, finish), '[DONE]'),
  );
  return (await lab.reply({ tools })).toolCalls;
}

describe('streamed tool calls', () => {
  it.each([
    ['share an index', { index: 0, id: 'm' }, { index: 0, id: 'n' }],
    ['have no index', { id: 'm' }, { id: 'n' }],
    ['have no index or id', {}, {}],
    ['share an index and have no id', { index: 0 }, { index: 0 }],
    ['share an id', { index: 0, id: 'm' }, { index: 1, id: 'm' }],
  ])('stay apart when they %s', async (_, first, second) => {
    const found = await callsOf([call('{"side":"east"}', first), call('{"side":"west"}', second)]);
    expect(found).toMatchObject([
      { tool: 'blind.open', args: { side: 'east' }, fault: null },
      { tool: 'blind.open', args: { side: 'west' }, fault: null },
    ]);
    expect(new Set(found.map(({ id }) => id)).size).toBe(2);
  });

  it('are put together from interleaved pieces', async () => {
    const more = (index: number, text: string) => ({ index, function: { arguments: text } });
    const deltas = [
      call('{"a":', { index: 0, id: 'm' }),
      call('', { index: 1, id: 'n' }),
      more(1, '{"b":2}'),
      more(0, '1}'),
    ];
    expect(await callsOf(deltas)).toMatchObject([{ args: { a: 1 } }, { args: { b: 2 } }]);
  });

  it.each([
    [{ slat: 2 }, { slat: 2 }],
    ['', {}],
    [null, {}],
    ['{"k\\u0000":"\\ud83c"}', { 'k\uFFFD': '\uFFFD' }],
  ])('read the arguments %j as %j', async (given, args) => {
    expect(await callsOf([call(given)])).toEqual([{ id: 'c', tool: 'blind.open', args, fault: null }]);
  });

  it('get an id when theirs is empty', async () => {
    expect(await callsOf([call('{}', { index: 0, id: '' })])).toMatchObject([
      { id: expect.stringMatching(/^\w{8,}$/) },
    ]);
  });

  it.each([
    ['{"slat": two}', 'not valid JSON'],
    [`${'['.repeat(500)}${']'.repeat(500)}`, 'nested'],
  ])('do not run with unreadable arguments (%#)', async (given, fault) => {
    expect(await callsOf([call(given)])).toMatchObject([
      { args: null, fault: expect.stringContaining(fault) },
    ]);
  });

  it.each(['{"slat":', ''])('do not run when cut off at %j', async (given) => {
    expect(await callsOf([call('{"slat":1}'), call(given, { index: 1, id: 'd' })], 'length')).toMatchObject([
      { args: { slat: 1 }, fault: null },
      { args: null, fault: expect.stringContaining('length limit') },
    ]);
  });
});

describe('a provider in trouble', () => {
  it('is waited for as long as it asks, and gives one answer', async () => {
    const arrivals: number[] = [];
    const replies = [
      status(429, 'Slow down.', { 'retry-after': '1' }),
      status(529, 'Busy.'),
      events({ error: { type: 'overloaded_error', message: 'Overloaded' } }),
      says('At last.'),
    ];
    for (const reply of replies) {
      server.script(() => {
        arrivals.push(performance.now());
        return reply;
      });
    }
    const heard: string[] = [];
    const reply = await lab.reply({ onText: (delta) => heard.push(delta) });
    expect(heard).toEqual(['At last.']);
    expect(reply.warnings).toHaveLength(3);
    expect(arrivals[1]! - arrivals[0]!).toBeGreaterThanOrEqual(1_000);
    expect(lab.charges).toHaveLength(1);
  });

  it('is given up on after five attempts', async () => {
    server.script(...Array.from({ length: 6 }, () => status(503, 'Down.')));
    expect(await lab.ask()).toMatchObject({
      reason: 'provider',
      message: expect.stringContaining('tried 5 times'),
    });
    expect(server.requests).toHaveLength(5);
  });

  it.each([
    [status(400, 'No such option.'), 'answered 400 (No such option)'],
    [status(429, 'insufficient_quota'), 'insufficient_quota'],
    [{ ...status(422, ''), body: '{"detail":"Pick a model first."}' }, 'Pick a model first'],
    [events({ error: { code: 403, message: 'Not for you.' } }), 'answered 403'],
    [events('[DONE]'), 'sent an empty reply'],
    [events(chunk({}, 'content_filter'), '[DONE]'), 'content filter'],
  ])('fails visibly and at once when a retry cannot help (%#)', async (reply, message) => {
    server.script(reply);
    expect(await lab.ask()).toMatchObject({ reason: 'provider', message: expect.stringContaining(message) });
    expect(server.requests).toHaveLength(1);
  });

  it.each([
    status(400, "This model's maximum context length is 8192 tokens."),
    status(400, 'prompt is too long: 210000 tokens > 200000 maximum'),
    status(400, 'request (9000 tokens) exceeds the available context size (4096 tokens)'),
    status(400, 'The input token count (1200000) exceeds the maximum number of tokens allowed.'),
    status(413, 'Too large.'),
    events({ error: 'Context length exceeded' }),
  ])('reports a conversation that is too long (%#)', async (reply) => {
    server.script(reply);
    expect(await lab.ask()).toMatchObject({ kind: 'failed', reason: 'too-long' });
  });

  it('voids the text of a stream that broke off, and charges for it', async () => {
    server.script(events(chunk({ content: 'The first ha' })), says('Whole.'));
    let shown = '';
    const reply = await lab.reply({ onText: (delta) => (shown += delta), onRestart: () => (shown = '') });
    expect([shown, reply.text]).toEqual(['Whole.', 'Whole.']);
    expect(lab.charges.map(({ output }) => output)).toEqual([3, 10]);
  });

  it.each([0, 1])('is hung up on when it falls silent after %i events', async (eventsFirst) => {
    server.script(held(says('Never ', 'ends.'), { eventsFirst }), says('Back.'));
    const reply = await lab.reply({ patience: { stallMs: 1_500 } });
    expect(reply).toMatchObject({
      text: 'Back.',
      warnings: [expect.stringContaining('sent nothing for 1.5 s')],
    });
  });

  it('is hung up on when it will not stop', async () => {
    server.script(says(...Array.from({ length: 21 }, () => 'la'.repeat(50_000))));
    expect(await lab.ask()).toMatchObject({ message: expect.stringContaining('without finishing') });
  });

  it('is named with the fix when nothing listens', async () => {
    const gone = await startModelServer();
    const stranded = new Lab('openai-compatible', gone.url);
    await gone.close();
    expect(await stranded.ask()).toMatchObject({
      message: expect.stringContaining('could not be reached (ECONNREFUSED). Check its address'),
    });
  });
});

describe('reasoning', () => {
  async function questionAfter(...deltas: object[]) {
    server.script(
      events(...deltas.map((delta) => chunk(delta)), chunk({ tool_calls: [call('{}')] }, 'tool_calls')),
    );
    const transcript = [user('Open.'), ...answered(await lab.reply({ tools }))];
    return { tools, transcript };
  }

  it("goes back whole in OpenRouter's own field", async () => {
    const block = { type: 'reasoning.text', index: 0, format: 'anthropic-claude-v1' };
    const sealed = { type: 'reasoning.encrypted', index: 1, id: 'c', data: 'c2VhbGVk' };
    const pieces = [
      { ...block, text: 'East ' },
      { ...block, text: 'side.' },
      { ...block, signature: 'sig-reed' },
      sealed,
    ];
    const question = await questionAfter(...pieces.map((piece) => ({ reasoning_details: [piece] })));
    server.script(says('Open.'));
    await lab.reply(question);
    expect(server.requests[1]!.messages[2]).toMatchObject({
      reasoning_details: [{ ...block, text: 'East side.', signature: 'sig-reed' }, sealed],
    });
  });

  it('is left out for a server that writes it but will not read it', async () => {
    const question = await questionAfter({ reasoning: 'East side.' });
    server.script(status(400, "messages.2: property 'reasoning_content' is unsupported"), says('Open.'));
    await lab.reply(question);
    const sent = server.requests.slice(1).map(({ messages }) => messages[2]!.reasoning_content);
    expect(sent).toEqual(['East side.', undefined]);
  });
});

describe('a stop', () => {
  it('ends a stream, whose start is still charged', async () => {
    const stop = new AbortController();
    server.script(held(says('Once upon ', 'a time'), { eventsFirst: 1 }));
    const asking = lab.ask({ signal: stop.signal, onText: () => stop.abort(new Error('Stopped.')) });
    await expect(asking).rejects.toThrow('Stopped.');
    expect(lab.charges).toHaveLength(1);
  });

  it('ends the wait before a retry', async () => {
    const stop = new AbortController();
    server.script(() => {
      setTimeout(() => stop.abort(new Error('Stopped.')), 300);
      return status(429, 'Later.', { 'retry-after': '60' });
    });
    await expect(lab.ask({ signal: stop.signal })).rejects.toThrow('Stopped.');
    expect(server.requests).toHaveLength(1);
  });
});

describe('a sparing server', () => {
  it('may leave out the finish reason, the usage and the last blank line', async () => {
    const reply = events(chunk({ content: 'Twelve chars' }), {}, '[DONE]');
    server.script({ ...reply, body: reply.body.trimEnd() });
    const { text, usage } = await lab.reply({ transcript: [user('word '.repeat(800))] });
    expect(text).toBe('Twelve chars');
    expect(usage.outputTokens).toBe(3);
    expect(usage.inputTokens).toBeGreaterThan(1_000);
  });

  it('may add nothing after the results of calls that it spoke beside', async () => {
    server.script(together(says('Opening it.'), calls('blind__open')), says());
    const transcript = [user('Open.'), ...answered(await lab.reply({ tools }))];
    expect((await lab.reply({ tools, transcript })).text).toBe('');
  });

  it('that takes no images is told of them instead, so the conversation can go on', async () => {
    server.script(
      status(500, 'image input is not supported - hint: provide the mmproj'),
      says('I cannot see it.'),
    );
    const images = [{ mime: 'image/png', data: 'iVBORw0KGgo=' }];
    const { warnings } = await lab.reply({ transcript: [{ role: 'user', text: 'Look.', images }] });
    expect(warnings).toEqual([expect.stringContaining('does not take images')]);
    expect(JSON.stringify(server.requests[1])).toContain('An image was here');
  });
});
