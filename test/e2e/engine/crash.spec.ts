import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import pg from 'pg';
import { textsOf } from '../../harness/chat-suite.js';
import { atEnd, eventually, type SpawnedServer, spawnServer } from '../../harness/index.js';
import {
  calls,
  held,
  type ModelServer,
  says,
  startModelServer,
  thinks,
  together,
} from '../../harness/model.js';
import { ownerOf } from '../../harness/owner.js';

const ENTRY = join(import.meta.dirname, 'crash-server.mjs');
const FOR_EVER = 600_000;

let model: ModelServer;
let server: SpawnedServer;
const owner = ownerOf(() => server);

const marksFile = () => join(server.home, 'plugin-data/witness/marks');
const marks = async () => (await readFile(marksFile(), 'utf8').catch(() => '')).split('\n').filter(Boolean);
const untilMarked = (...expected: string[]) =>
  eventually(async () => expect(await marks()).toEqual(expected));

async function crash() {
  await server.kill9();
  await server.restart();
}

beforeAll(async () => {
  model = await startModelServer();
  atEnd(() => model.close());
  server = await spawnServer({ entry: ENTRY, env: model.env });
});

beforeEach(async () => {
  model.reset();
  await rm(marksFile(), { force: true });
});

describe('invariant 3: after kill -9', () => {
  it('while waiting, the card is still there two restarts later, and signed reasoning is replayed (field fault 12)', async () => {
    model.script(
      together(thinks('Weighing it.'), calls('witness__effect', { mark: 'a' }, { signature: 'sig-heron' })),
      says('Done.'),
    );
    const run = await owner.ask('Go.');
    await crash();
    await crash();
    expect(await marks()).toEqual([]);
    expect(await owner.allow(run)).toMatchObject({ status: 'done', text: 'Done.' });
    expect(await marks()).toEqual(['a']);
    expect(JSON.stringify(model.requests[1])).toMatch(/sig-heron/);
    expect(model.requests[1]!.messages).toContainEqual(
      expect.objectContaining({ reasoning_content: 'Weighing it.' }),
    );
    expect(JSON.stringify(await owner.transcript(run.conversationId))).not.toMatch(/sig-heron|Weighing/);
  });

  it('between the decision and the dispatch, the effect happens once', async () => {
    model.script(calls('witness__effect', { mark: 'b' }), says('Done.'));
    const run = await owner.ask('Go.');
    // The attempt cannot be recorded while this lock is held, so the server stops just short of dispatch.
    const blocker = new pg.Client(server.env.STEWARD_DATABASE_URL);
    await blocker.connect();
    await blocker.query('begin; lock table steward.effect_attempts');
    await owner.approve(run.actionIds[0]);
    const blocked = `select from pg_stat_activity where datname = current_database() and wait_event = 'relation'`;
    await eventually(async () => expect(await server.sql(blocked)).toHaveLength(1));
    await server.kill9();
    await blocker.end();
    expect(await marks()).toEqual([]);

    await server.restart();
    expect(await owner.rest(run.id)).toMatchObject({ status: 'done' });
    expect(await marks()).toEqual(['b']);
  });

  it('mid-effect, the outcome is unknown, the agent is told, and nothing is repeated', async () => {
    model.script(calls('witness__effect', { mark: 'c', lingerMs: FOR_EVER }), says('I cannot tell.'));
    const run = await owner.ask('Go.');
    await owner.approve(run.actionIds[0]);
    await untilMarked('c');
    await crash();
    expect(await owner.rest(run.id)).toMatchObject({ status: 'done', text: 'I cannot tell.' });
    await owner.untilAction(run.actionIds[0], 'unknown');
    expect(textsOf(model, 'tool')[0]).toMatch(/^unknown/);
    expect(await marks()).toEqual(['c']);
  });

  it('mid-reply, the run resumes without repeating a finished tool, and the line behind it is answered', async () => {
    const lost = held(says('Never heard.'));
    model.script(calls('witness__read', { mark: 'd' }), lost, says('First.'), says('Second.'));
    const { conversationId } = await owner.send('One.');
    await lost.reached;
    const { runId } = await owner.send('Two.', { conversationId });
    await crash();
    await owner.rest(runId);
    expect((await owner.transcript(conversationId)).map(({ text }) => text)).toEqual([
      'One.',
      '',
      'First.',
      'Two.',
      'Second.',
    ]);
    expect(await marks()).toEqual(['d']);
  });

  it('mid-tool, that call is reported as cut off, and the next one runs', async () => {
    model.script(
      together(
        calls('witness__read', { mark: 'e', lingerMs: FOR_EVER }),
        calls('witness__read', { mark: 'f' }),
      ),
      says('Done.'),
    );
    const { runId } = await owner.send('Go.');
    await untilMarked('e');
    await crash();
    expect(await owner.rest(runId)).toMatchObject({ status: 'done' });
    expect(textsOf(model, 'tool')).toEqual([expect.stringMatching(/^interrupted/), 'Recorded f.']);
    expect(await marks()).toEqual(['e', 'f']);
  });
});

describe('a graceful stop', () => {
  it('lets an effect finish, puts a reply down, and picks both runs up again', async () => {
    const dropped = held(says('Never heard.'));
    model.script(
      calls('witness__effect', { mark: 'g', lingerMs: 1_000 }),
      dropped,
      says('Back.'),
      says('Back.'),
    );
    const asking = await owner.ask('One.');
    const replying = await owner.send('Two.');
    await dropped.reached;
    await owner.approve(asking.actionIds[0]);
    await untilMarked('g');
    expect(await server.stop()).toBe(0);

    await server.restart();
    for (const id of [asking.id, replying.runId])
      expect(await owner.rest(id)).toMatchObject({ status: 'done', text: 'Back.' });
    await owner.untilAction(asking.actionIds[0], 'succeeded');
  });
});

it('a server that was presumed dead cannot write to the run that it lost', async () => {
  const late = held(says('From the frozen server.'));
  model.script(late, says('From the live server.'));
  const { conversationId, runId } = await owner.send('Go.');
  await late.reached;
  const second = await spawnServer({ entry: ENTRY, env: { ...server.env } });
  process.kill(server.pid, 'SIGSTOP');
  try {
    expect(await ownerOf(() => second).rest(runId)).toMatchObject({ status: 'done' });
  } finally {
    late.release();
    process.kill(server.pid, 'SIGCONT');
  }
  await second.stop();
  await server.restart();
  expect((await owner.transcript(conversationId)).map(({ text }) => text)).toEqual([
    'Go.',
    'From the live server.',
  ]);
});

it('an approval does not carry over to a new version of its plugin', async () => {
  const { actionId } = await owner.call('witness.effect', { mark: 'h' });
  server.env.WITNESS_VERSION = '1.1.0';
  await server.restart();
  await owner.approve(actionId);
  expect((await owner.untilAction(actionId, 'refused')).note).toContain('args-hash-mismatch');
  expect(await marks()).toEqual([]);
});

it('invariant 6: a secret reaches no log, prompt, result, row or reply', async () => {
  const key = model.env.STEWARD_MODEL_KEY;
  model.script(
    together(calls('witness__read', { mark: key }), calls('witness__read', { mark: 'key' })),
    says('It is ', key.slice(0, 9), key.slice(9)),
  );
  const run = await owner.ask(`Repeat ${key} and ${server.token}.`);
  const direct = await owner.call('witness.read', { mark: 'key' });
  await owner.call('witness.effect', { mark: key });
  const tables = ['conversations', 'runs', 'messages', 'tool_calls', 'actions'];
  const rows = await Promise.all(tables.map((table) => server.sql(`select * from steward.${table}`)));
  const everything = JSON.stringify([run, direct, rows, model.requests, server.stderr]);
  expect(direct.output).toBe('Recorded ‹secret:STEWARD_MODEL_KEY›.');
  expect(server.stderr).toContain('Recording key with ‹secret:STEWARD_MODEL_KEY›');
  expect(everything).not.toContain(key);
  expect(everything).not.toContain(server.token);
});
