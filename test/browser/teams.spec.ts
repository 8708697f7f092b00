import { beforeAll, expect, it } from '@jest/globals';
import { chatSuite } from '../harness/chat-suite.js';
import { describeWith, eventually } from '../harness/index.js';
import { calls, says } from '../harness/model.js';
import { agentFile } from '../harness/owner.js';
import { postOffice } from '../harness/post-office.js';
import { assigns, closes, openGroup, reports } from '../harness/team.js';
import { accessibilityFaults, PHONE, press, say, useBrowser } from './browser.js';

describeWith('chromium')('teams in the browser', (chromium) => {
  const { visit } = useBrowser(chromium);
  const suite = chatSuite([postOffice]);
  const { owner } = suite;
  beforeAll(async () => {
    for (const id of ['lead', 'hand'])
      await owner.writeAgent(id, agentFile(id, 'tasks, agent.delegate, post'));
  });

  it('makes a group, and follows its work across the board', async () => {
    const page = await visit(suite.server, '/groups');
    await press(page, 'New group');
    await page.getByLabel('Name').fill('Garden');
    await page.getByRole('combobox', { name: 'Members' }).press('ArrowDown');
    for (const name of ['hand', 'lead'])
      await page.getByRole('listbox').getByRole('option', { name }).click();
    await page.getByLabel('Name').click();
    await press(page, 'Save');

    suite.model.script(assigns('hand'), says('It is with hand.'), calls('post__send', { to: 'the shed' }));
    await press(page, 'Mention a member');
    await page.getByRole('menuitem', { name: '@lead' }).click();
    await page.keyboard.type('paint the shed');
    await press(page, 'Send');
    await page.getByText('@lead paint the shed').waitFor();
    await page.getByRole('article', { name: 'post.send: Needs your approval' }).waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);

    await press(page, 'See its work');
    const lane = (name: string) => page.getByRole('region', { name });
    await lane('Assigned').getByText('Needs your approval').waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await lane('Assigned').getByRole('link').click();
    suite.model.script(reports('review'), says('Sent.'), closes('done'), says('All done.'));
    await press(page, 'Approve');
    await page.getByText('It looks right.').waitFor();
    await page.getByRole('link', { name: '← Work' }).click();
    await lane('Done').getByText('The shed is painted').waitFor();
  });

  it('cancels work on a phone, and tells the group why', async () => {
    const group = await openGroup(owner, ['lead', 'hand']);
    suite.model.script(assigns('hand'), says('It is with hand.'), calls('post__send', { to: 'the shed' }));
    await group.send('Go.');
    await group.untilAsked();
    const page = await visit(suite.server, `/chat/${group.id}`, PHONE);
    await page.getByRole('link', { name: 'Open work unit' }).click();
    await press(page, 'Cancel work');
    await page.getByRole('dialog').getByLabel('Reason').fill('It is raining.');
    await press(page.getByRole('dialog'), 'Cancel work');
    await page.getByRole('link', { name: `Open ${group.name}` }).click();
    await page.getByText(/The owner cancelled work unit \w+\. It is raining\./).waitFor();
    expect(await group.units()).toMatchObject([{ state: 'cancelled' }]);

    await owner.post(`/api/groups/${group.id}/archive`).expect(200);
    await press(page, 'Restore');
    await page.getByRole('textbox', { name: 'Message' }).waitFor();
  });

  it("lets an agent delegate, and shows the delegate's request where the owner asked", async () => {
    const page = await visit(suite.server, '/agents/lead');
    await page.getByRole('checkbox', { name: 'hand', exact: true }).click();
    await eventually(async () =>
      expect((await owner.get('/api/agents/lead/delegates')).listed).toEqual(['hand']),
    );

    suite.model.script(
      calls('agent__delegate', { agent: 'hand', task: 'Try the wire' }),
      calls('post__wire'),
    );
    suite.model.script(says('No word.'), says('Hand had no word.'));
    await page.goto(`${suite.server.url}/#/new/lead`);
    await say(page, 'Ask hand.');
    await page.getByRole('button', { name: 'Approve' }).waitFor();
    await press(page, 'Approve');
    await page.getByText('Hand had no word.').waitFor();
    await page.getByRole('link', { name: "Open the delegate's chat" }).click();
    await page.getByText('No word.', { exact: true }).waitFor();
  });
});
