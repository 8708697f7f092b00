import { expect, it } from '@jest/globals';
import { chatSuite, PNG } from '../../harness/chat-suite.js';
import { calls, chunk, events, says, status, together } from '../../harness/model.js';
import { agentFile } from '../../harness/owner.js';
import { lab } from './lab.js';

const suite = chatSuite([lab({ read: {}, send: { tier: 'gated' } }).manifest]);
const { owner, heard } = suite;

const user = (content: unknown) => ({ role: 'user', content });
const complete = (messages: unknown[], more: object = {}) =>
  owner.post('/v1/chat/completions', { model: 'assistant', messages, ...more });
const dataOf = (text: string) => Array.from(text.matchAll(/^data: (.*)$/gm), ([, data]) => data!);

it('lists the agents that are ready as models', async () => {
  await owner.writeAgent('stuck', agentFile('stuck', 'missing.*'));
  expect(await owner.get('/v1/models')).toMatchObject({
    object: 'list',
    data: [{ id: 'assistant', object: 'model' }],
  });
});

it("answers with the client's own history in view, and keeps none between requests", async () => {
  suite.model.script(says('Blue.'), says('No idea.'));
  const history = [
    { role: 'system', content: 'Be terse.' },
    user('I like blue.'),
    { role: 'assistant', content: 'Noted.' },
  ];
  const { body } = await complete([...history, user('My colour?')], { temperature: 0 }).expect(200);
  expect(body).toMatchObject({
    object: 'chat.completion',
    choices: [{ message: { content: 'Blue.' }, finish_reason: 'stop' }],
  });
  expect(body.usage.total_tokens).toBeGreaterThan(0);
  expect(heard('user')).toEqual([expect.stringContaining('Be terse.'), 'I like blue.', 'My colour?']);
  await complete([user('My colour?')]).expect(200);
  expect(heard('user')).toEqual(['My colour?']);
});

it('continues the conversation that `user` names, without doubling a resent history', async () => {
  suite.model.script(says('A'), says('B'), says('C'));
  await complete([user('a')], { user: 'phone' });
  await complete([user('a'), { role: 'assistant', content: 'A' }, user('b')], { user: 'phone' });
  expect(heard('user')).toEqual(['a', 'b']);
  await complete([user('c')], { user: 'laptop' });
  expect(heard('user')).toEqual(['c']);
});

it('streams every step as one answer, then the usage', async () => {
  suite.model.script(together(says('Looking.'), calls('lab__read')), says('Found ', 'it.'));
  const { text } = await complete([user('Go.')], {
    stream: true,
    stream_options: { include_usage: true },
  }).expect('content-type', /event-stream/);
  const data = dataOf(text);
  expect(data.pop()).toBe('[DONE]');
  const chunks = data.map((line) => JSON.parse(line));
  expect(chunks.pop()).toMatchObject({ choices: [], usage: { total_tokens: expect.any(Number) } });
  expect(chunks.map(({ choices }) => choices[0].delta.content ?? '').join('')).toBe('Looking.\n\nFound it.');
  expect(chunks.at(-1).choices[0].finish_reason).toBe('stop');
});

it('marks the place where a streamed reply broke off and was retried', async () => {
  const overloaded = { error: { message: 'Overloaded', type: 'overloaded_error' } };
  suite.model.script(events(chunk({ content: 'Half.' }), overloaded), says('Whole.'));
  const { text } = await complete([user('Go.')], { stream: true });
  const pieces = dataOf(text)
    .slice(0, -1)
    .map((line) => JSON.parse(line).choices[0].delta.content ?? '');
  expect(pieces.join('')).toMatch(/^Half\.\n\n\[The reply broke off.*\]\n\nWhole\.$/);
});

it('keeps the instructions and the end of a history that is too long to hold', async () => {
  suite.model.script(says('Fine.'));
  const history = ['a', 'b', 'c'].map((letter) => user(letter.repeat(90_000)));
  await complete([{ role: 'system', content: 'Be terse.' }, ...history, user('Now.')]).expect(200);
  expect(heard('user').map((text) => text.slice(-2))).toEqual(['e.', 'bb', 'cc', 'w.']);
});

it('says when it is waiting for an approval', async () => {
  suite.model.script(calls('lab__send'));
  const { body } = await complete([user('Go.')]).expect(200);
  expect(body.steward.status).toBe('awaiting-approval');
  expect(body.choices[0].message.content).toContain(body.steward.actionIds[0]);
});

it('passes on an image sent as data, and fetches no address', async () => {
  const withImage = (url: string) =>
    complete([
      user([
        { type: 'text', text: 'See?' },
        { type: 'image_url', image_url: { url } },
      ]),
    ]);
  suite.model.script(says('Red.'));
  await withImage(`data:image/png;base64,${PNG.toString('base64')}`).expect(200);
  expect(heard('user')[0]).toContain(PNG.toString('base64'));
  await withImage(`${suite.model.url}/a.png`).expect(400, /does not fetch/);
});

it("reports a failure as an error in OpenAI's shape, and never as an answer", async () => {
  suite.model.script(status(400, 'Bad day.'), status(400, 'Bad day.'));
  const error = { error: { message: expect.stringContaining('Bad day') } };
  expect((await complete([user('Go.')]).expect(502)).body).toMatchObject(error);
  expect(JSON.parse(dataOf((await complete([user('Go.')], { stream: true })).text).at(-1)!)).toMatchObject(
    error,
  );
  await complete([user('Go.')], { model: 'gpt-4' }).expect(404, /no agent gpt-4/);
  for (const messages of [[], [null], [[]], [user(7)], [{ role: 'assistant', content: 'Hi' }]])
    await complete(messages).expect(400);
});
