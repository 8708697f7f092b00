import { beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { textsOf } from '../../harness/chat-suite.js';
import { atEnd, runCli, type SpawnedServer, spawnServer } from '../../harness/index.js';
import { configFile, installLayout, toolFile } from '../../harness/layout.js';
import { calls, held, type ModelServer, says, startModelServer } from '../../harness/model.js';
import { agentFile, ownerOf } from '../../harness/owner.js';
import { assigns, closes, openGroup, reports, speakerOf } from '../../harness/team.js';

const PAINT_SHOP = {
  'src/config.ts': configFile('storage: { orders: z.object({ colour: z.string(), unit: z.string() }) }'),
  'src/tools/order.ts': toolFile(`
    parameters: z.object({ colour: z.string() }),
    approval: ({ colour }) => ({ body: 'Order ' + colour + ' paint', presentation: 'verbatim' }),
    execute: async ({ colour }, { storage, turn }) => {
      await storage.orders.create({ colour, unit: turn.workUnit.reference });
      return 'Ordered for @' + turn.workUnit.creatorUsername;
    }`),
  'src/tools/orders.ts': toolFile(`
    execute: async (_args, { storage, workUnits }) => {
      const orders = await storage.orders.findMany();
      const lineOf = async ({ colour, unit }) => colour + ', ' + (await workUnits.find(unit))?.state;
      return (await Promise.all(orders.map(lineOf))).join('; ');
    }`),
};

let model: ModelServer;
let server: SpawnedServer;
const owner = ownerOf(() => server);
const steward = (...args: string[]) => runCli(args, server);

beforeAll(async () => {
  model = await startModelServer();
  atEnd(() => model.close());
  server = await spawnServer({ env: model.env });
  await installLayout(server, 'paint', PAINT_SHOP);
  await owner.writeAgent('lead', agentFile('lead', 'tasks, agent.delegate, paint::orders'));
  await owner.writeAgent('hand', agentFile('hand', 'tasks, paint, host.exec'));
});
beforeEach(() => model.reset());

describe('after kill -9', () => {
  it('work is still assigned once, done once through a gated layout tool, reported and closed', async () => {
    const group = await openGroup(owner, ['lead', 'hand']);
    const cutOff = held(says('Never heard.'));
    model.script(assigns('hand'), cutOff);
    await group.send('Have the shed painted.');
    await cutOff.reached;
    await server.kill9();
    // As if it had died a moment sooner, with the unit stored and the call not yet marked as finished.
    await server.sql(`update steward.tool_calls set state = 'running', finished_at = null`);

    model.script(says('It is with hand.'), calls('paint__order', { colour: 'green' }));
    await server.restart();
    const actionId = await group.untilAsked();
    await server.kill9();

    model.script(
      reports('review'),
      says('Ordered.'),
      calls('paint__orders'),
      closes('done'),
      says('All done.'),
    );
    await server.restart();
    expect(await owner.get(`/api/approvals/${actionId}`)).toMatchObject({
      state: 'pending',
      preview: 'Order green paint',
    });
    await owner.approve(actionId);
    await group.untilQuiet();

    expect(await group.units()).toMatchObject([
      { state: 'done', creatorId: 'lead', assigneeId: 'hand', closure: { from: 'review', via: 'close' } },
    ]);
    expect(await group.calls()).toMatchObject([
      { tool: 'tasks.assign', state: 'succeeded' },
      { tool: 'paint.order', result: 'Ordered for @lead' },
      { tool: 'tasks.report', state: 'succeeded' },
      { tool: 'paint.orders', result: 'green, review' },
      { tool: 'tasks.close', state: 'succeeded' },
    ]);
    expect(await group.lines('post')).toHaveLength(3);
    expect((await group.lines('assistant')).at(-1)).toBe('All done.');
  });

  it('a delegate carries on, and its answer reaches the agent that asked', async () => {
    const allowed = await steward('delegates', 'set', 'lead', 'hand');
    expect(allowed.stdout).toMatch(/^hand +yes$/m);
    const cutOff = held(says('Never heard.'));
    model.script(
      calls('agent__delegate', { agent: 'hand', task: 'Price it' }),
      cutOff,
      says('Nine.'),
      says('It is nine.'),
    );
    const { runId } = await owner.send('Go.', { agentId: 'lead' });
    await cutOff.reached;
    await server.kill9();
    await server.restart();
    expect(await owner.rest(runId)).toMatchObject({ status: 'done', text: 'It is nine.' });
    expect(model.requests.map(speakerOf)).toEqual(['lead', 'hand', 'hand', 'lead']);
    expect(textsOf(model, 'tool')[0]).toContain('"text":"Nine."');
  });
});

describe('the commands', () => {
  it('make a group, follow it up to an approval, and cancel its work', async () => {
    const created = await steward(
      'groups',
      'create',
      'Back garden',
      'lead',
      '@hand',
      '--turn-budget',
      '9',
      '--json',
    );
    expect(created.json()).toMatchObject({ coordinator: 'lead', turnBudget: 9 });

    model.script(assigns('hand'), says('It is with hand.'), calls('paint__order', { colour: 'red' }));
    const said = await steward('groups', 'say', 'back garden', 'Paint the shed.');
    expect(said.stdout).toMatch(
      /^lead\n  It is with hand.\nhand asks to use paint.order:\n│ Order red paint\n/,
    );

    const listed = await steward('work', 'list', '--group', 'Back garden');
    const [, reference = ''] =
      /^(\w{8}) +assigned, awaiting approval +lead +hand +The shed/m.exec(listed.stdout) ?? [];
    const cancelled = await steward('work', 'cancel', reference, '--reason', 'Rain', '--json');
    expect(cancelled.json()).toMatchObject({ state: 'cancelled', verdict: 'Rain' });
  });

  it('follow every turn of a group in a chat', async () => {
    const group = await openGroup(owner, ['lead', 'hand']);
    model.script(says('@hand which colour?'), says('Green.'), says('Green it is.'));
    const { stdout } = await runCli(['chat', '--group', group.name], { ...server, stdin: 'Choose.\n' });
    expect(stdout).toMatch(/lead\n@hand which colour\?\n\nhand\nGreen.\n\nlead\nGreen it is./);
  });
});
