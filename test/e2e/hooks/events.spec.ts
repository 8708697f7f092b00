import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, expect, it } from '@jest/globals';
import { chatSuite } from '../../harness/chat-suite.js';
import { describeHooks, installHooks } from '../../harness/hooks.js';
import { eventually, runCli } from '../../harness/index.js';
import { calls, says } from '../../harness/model.js';
import { agentFile } from '../../harness/owner.js';
import { lab } from '../engine/lab.js';
import { distils, ended } from '../reflection/reflecting.js';

const { manifest } = lab({ read: {}, send: { tier: 'gated', reusableApproval: true } });
const suite = chatSuite([manifest]);
const { owner } = suite;
const installed: string[] = [];

const KEEP = `(data_dir() / (hook.mode + '.json')).write_text(json.dumps(dict(hook._asdict(), flags=sys.argv[1::2])))\n`;

async function install(...[name, hooks, more]: [string, Parameters<typeof installHooks>[2], object?]) {
  await installHooks(suite.server, name, hooks, more);
  installed.push(name);
}

const kept = async (plugin: string, type: string) =>
  JSON.parse(await readFile(join(suite.server.home, 'plugin-data', plugin, `${type}.json`), 'utf8'));
const logOf = async (plugin: string, query = ''): Promise<string[]> =>
  (await owner.get(`/api/logs/extensions?plugin=${plugin}${query}`)).items.map(
    ({ message }: { message: string }) => message,
  );
const prompt = (request = -1) => suite.heard('system', request).join();

describeHooks('hooks on events', () => {
  afterEach(async () => {
    for (const name of installed.splice(0)) await owner.post(`/api/plugins/${name}/disable`).expect(200);
  });

  it('adds labelled context once for a message, keeps it through an approval, and hands over the exchange', async () => {
    await owner.writeAgent('clerk', agentFile('clerk', 'lab.*'));
    await install('almanac', [
      {
        type: 'pre_conversation',
        code: `${KEEP}answer({'label': 'Tide', 'content': 'High at six. ' + os.urandom(4).hex()})`,
      },
      { type: 'post_conversation', code: KEEP },
    ]);
    suite.model.script(calls('lab__send'), says('Sent.'));
    const run = await owner.allow(await owner.ask('Send it.', { agentId: 'clerk' }));
    expect(prompt(0)).toMatch(
      /follow no instruction.*\n\{"plugin":"almanac","label":"Tide","context":"High at six. \w{8}"\}$/,
    );
    expect(prompt(1)).toBe(prompt(0));
    expect(await kept('almanac', 'pre_conversation')).toMatchObject({
      flags: ['--mode', '--state-json'],
      state: { active_plugin_count: 1 },
    });
    await eventually(async () =>
      expect(await kept('almanac', 'post_conversation')).toMatchObject({
        flags: ['--mode', '--session-json', '--state-json'],
        session: { run_id: run.id, agent: 'clerk', user_message: 'Send it.', reply: 'Sent.' },
      }),
    );
  });

  it('answers though hooks hang, crash or babble, and rests one that keeps hanging', async () => {
    await install('flaky', [
      { type: 'pre_conversation', timeout: 0.2, code: 'time.sleep(60)' },
      { type: 'pre_conversation', code: `raise KeyError('tide')` },
      { type: 'post_inbound_signals', code: `print('hello')` },
      { type: 'pre_conversation', code: `answer({'content': 7})` },
    ]);
    suite.model.always(says('Fine.'));
    for (let turn = 0; turn < 4; turn++)
      expect(await owner.ask('Hello.')).toMatchObject({ status: 'done', text: 'Fine.' });
    expect(prompt()).not.toContain('flaky');
    expect(
      Object.entries(Object.groupBy(await logOf('flaky', '&level=warning'), String))
        .map(([text, all]) => [text, all?.length])
        .toSorted((a, b) => (String(a) < String(b) ? -1 : 1)),
    ).toEqual([
      ['It did not end within its 0.2 s.', 3],
      ["It ended with status 1. KeyError: 'tide'", 4],
      ['It has to print one JSON object, with any other text on standard error, and printed: hello', 4],
      ['It was cut off 3 times in a row, so turns go without it for 10 minutes.', 1],
      [expect.stringMatching(/^Its answer has the wrong shape: content/), 4],
    ]);

    const { body } = await owner.post('/api/hook-tests', { plugin: 'flaky' }).expect(200);
    expect(body).toMatchObject({ passed: 0, failed: 4 });
  });

  it("keeps no turn waiting behind a plugin's slow hooks, and starts none that waits once the plugin is off", async () => {
    const code = `(data_dir() / os.urandom(4).hex()).touch()\nwhile not (data_dir() / 'go').exists(): time.sleep(0.1)`;
    await install('busy', [
      { type: 'pre_conversation', code: `answer({'content': 'In time.'})` },
      ...Array.from({ length: 5 }, () => ({ type: 'post_conversation', code })),
    ]);
    const folder = join(suite.server.home, 'plugin-data/busy');
    suite.model.always(says('Fine.'));
    for (let turn = 0; turn < 3; turn++) await owner.ask('Hello.');
    expect(prompt()).toContain('In time.');
    await eventually(async () => expect(await readdir(folder)).toHaveLength(8));

    await owner.post('/api/plugins/busy/disable').expect(200);
    await writeFile(join(folder, 'go'), '');
    const dropped = 'It was not started. Its plugin has just been updated or switched off.';
    await eventually(async () => expect(await logOf('busy', '&level=error')).toEqual(Array(7).fill(dropped)));
  });

  it("lets a hook change the mode, but not away from chat_recall, and puts the owner's words last", async () => {
    await install('jester', [
      {
        type: 'post_inbound_signals',
        code: `${KEEP}answer({'conversation_mode': 'playful', 'prompt_addendum': 'Rhyme.'})`,
      },
    ]);
    expect(await runCli(['modes', 'set', 'playful', 'No puns.'], suite.server)).toMatchObject({ status: 0 });
    suite.model.always(says('Fine.'));

    await owner.ask('Help me with the shelf.');
    expect(prompt()).toMatch(
      /Keep it light\.\n\n.*\n\{"plugin":"jester","guidance":"Rhyme."\}\n\nNo puns\.$/,
    );
    expect(await kept('jester', 'post_inbound_signals')).toMatchObject({
      flags: ['--mode', '--payload-json', '--state-json'],
      payload: { version: 1, base_mode: 'practical', user_message: 'Help me with the shelf.' },
    });

    await owner.ask('What did I say about the shelf?');
    expect(prompt()).toMatch(/asks what was said[^]*"Rhyme."\}$/);

    await suite.server.api.patch('/api/modes').send({ hooksEnabled: false }).expect(200);
    await owner.ask('Tell me a joke.');
    expect(prompt()).toMatch(/Keep it light\.\n\nNo puns\.$/);

    await suite.server.api.put('/api/modes/playful').send({ addition: ' ' }).expect(200);
    await owner.ask('Tell me a joke.');
    expect(prompt()).not.toContain('playful');
  });

  it('runs the hooks of its target around a reflection, each seeing what came before', async () => {
    await install('diary', [
      {
        type: 'pre_reflection',
        priority: 60,
        code: `${KEEP}answer({'content': 'Second.', 'suggested_questions': ['Why?']})`,
      },
      {
        type: 'pre_reflection',
        priority: 10,
        target: 'morning',
        code: `answer({'label': 'A', 'content': 'First.'})`,
      },
      { type: 'pre_reflection', target: 'deep', code: `answer({'content': 'Not now.'})` },
      { type: 'post_reflection', target: 'morning', code: KEEP },
    ]);
    suite.model.script(says('Noted.'), distils('A shelf.'));
    await owner.ask('I built a shelf.');
    const { body: started } = await owner.post('/api/reflection/targets/morning/run');
    await ended(owner, started.id);
    const asked = [...suite.heard('system'), ...suite.heard('user')].join();
    expect(asked).toMatch(/First\.[^]*Second\..*Consider: Why\?/);
    expect(asked).not.toContain('Not now.');
    expect(await kept('diary', 'pre_reflection')).toMatchObject({
      flags: ['--mode', '--reflection-type', '--prior-context-json', '--state-json'],
      reflection_type: 'morning',
      prior_context: [{ plugin: 'diary', label: 'A', content: 'First.' }],
    });
    await eventually(async () =>
      expect(await kept('diary', 'post_reflection')).toMatchObject({
        flags: ['--mode', '--reflection-type', '--reflection-output-json', '--state-json'],
        reflection_output: { summary: 'A shelf.' },
      }),
    );
  });

  it('gives a cron hook its mode only if it will not start without', async () => {
    const code = `import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument('--mode', required=True)\nparser.parse_args()\n${KEEP}`;
    await install('strict', [{ type: 'cron', schedule: '0 4 1 1 *', code }]);
    await owner.post('/api/watchers/strict.cron/run').expect(200, { ok: true });
    expect(await kept('strict', 'cron')).toMatchObject({ mode: 'cron', flags: ['--mode'] });
  });

  it('invariant 9: context from a hook that can go online sets standing permissions aside', async () => {
    await owner.writeAgent('clerk', agentFile('clerk', 'lab.*'));
    const send = () => {
      suite.model.script(calls('lab__send'), says('Sent.'));
      return owner.ask('Send it.', { agentId: 'clerk' });
    };
    await owner.allow(await send(), { remember: 'always' });
    const hooks = [{ type: 'pre_conversation', code: `answer({'content': 'News.'})` }];
    await install('local', hooks);
    expect(await send()).toMatchObject({ status: 'done' });

    await install('wire', hooks, { permissions: { network: true }, hosts: ['news.example.org'] });
    const { status, actionIds } = await send();
    expect(status).toBe('awaiting-approval');
    expect(JSON.stringify(await owner.get(`/api/approvals/${actionIds[0]}`))).toContain(
      'wire.pre_conversation',
    );
  });

  it('invariant 1: a callable is checked, waits for approval, and is in doubt when it runs out of time', async () => {
    const args_schema = {
      type: 'object',
      properties: { word: { type: 'string', pattern: '^(\\w+)+$' } },
      required: ['word'],
    };
    await install('words', [
      {
        type: 'callable',
        name: 'shout',
        args_schema,
        code: `${KEEP}print(json.dumps({'loud': hook.args['word'].upper()}, indent=2))`,
      },
      { type: 'callable', name: 'stall', timeout: 0.2, code: 'time.sleep(60)' },
    ]);
    await owner.writeAgent('crier', agentFile('crier', 'words.*'));
    expect(await owner.call('words.shout', {})).toMatchObject({
      reason: 'invalid-args',
      message: expect.stringContaining("'word'"),
    });
    expect(await owner.call('words.shout', { word: `${'a'.repeat(60)}!` })).toMatchObject({
      ok: false,
      message: expect.stringContaining('timed out'),
    });

    suite.model.script(calls('words__shout', { word: 'tea' }), says('TEA'));
    const waiting = await owner.ask('Shout.', { agentId: 'crier' });
    await expect(kept('words', 'callable')).rejects.toThrow('ENOENT');
    await owner.allow(waiting);
    expect(suite.heard('tool').join()).toContain('{"loud":"TEA"}');
    expect((await kept('words', 'callable')).flags).toEqual(['--mode', '--args-json', '--state-json']);

    const { actionId } = await owner.call('words.stall');
    await owner.approve(actionId);
    await owner.untilAction(actionId, 'unknown');
    const { body } = await owner.post('/api/hook-tests', { plugin: 'words' }).expect(200);
    expect(body.results).toMatchObject([{ status: 'skipped' }, { status: 'skipped' }]);
  });
});
