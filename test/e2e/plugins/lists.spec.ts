import { expect, it } from '@jest/globals';
import { chatSuite } from '../../harness/chat-suite.js';
import { tryInstall } from '../../harness/layout.js';
import { calls, says } from '../../harness/model.js';

const suite = chatSuite([]);
const { owner, heard } = suite;

it('is installed by name, set up for an agent, used, and taken away with its settings', async () => {
  const { api } = suite.server;
  expect((await tryInstall(suite.server, 'lists')).body).toMatchObject({ plugin: { state: 'ok' } });

  const grant = { tools: ['lists', 'platform.list_agents'] };
  const setUp = (lists: object) =>
    api.patch('/api/agents/assistant').send({ ...grant, toolSettings: { lists } });
  await setUp({ maxItems: 0 }).expect(400, /maxItems/);
  await setUp({ defaultList: 'Shopping' }).expect(200);

  suite.model.script(
    calls('skills__load', { name: 'lists.keeping-lists', reference: 'aisles' }),
    calls('lists__add', { items: [{ text: 'Milk', note: '2 litres' }, { text: 'Leeks' }] }),
    calls('lists__remove', { list: 'shopping', what: ['milk'] }),
    says('The milk is gone.'),
  );
  const run = await owner.ask('Add milk and leeks, then delete the milk.');
  expect(heard('tool')).toEqual([
    expect.stringContaining('Produce'),
    expect.stringContaining('Shopping has 2 open'),
  ]);
  const card = await owner.get(`/api/approvals/${run.actionIds[0]}`);
  expect(card.preview).toContain('Delete 1 item from Shopping\n- [ ] Milk (2 litres)');
  expect(await owner.allow(run)).toMatchObject({ status: 'done' });
  expect(JSON.stringify((await owner.call('lists.show', {})).output)).toMatch(/## Shopping\\n- \[ \] Leeks"/);

  await api.post('/api/plugins/lists/uninstall').send({ detachAgents: true }).expect(200);
  expect((await api.get('/api/agents/assistant')).body).toMatchObject({
    state: 'ready',
    settings: { tools: ['platform.list_agents'] },
  });
});
