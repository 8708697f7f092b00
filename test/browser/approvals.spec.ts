import { beforeAll, beforeEach, expect, it } from '@jest/globals';
import { lab } from '../e2e/engine/lab.js';
import { atEnd, describeWith, startTestServer, type TestServer } from '../harness/index.js';
import { calls, type ModelServer, says, startModelServer } from '../harness/model.js';
import { CLERK, postOffice, sent } from '../harness/post-office.js';
import { press, say, useBrowser } from './browser.js';

describeWith('chromium')('approvals in the browser', (chromium) => {
  const { visit } = useBrowser(chromium);
  const preview = 'Dear all,\n\nFirst this.\nAnd at last that.';
  const { manifest } = lab({
    letter: { tier: 'gated', describe: () => ({ envelope: {}, preview, isFolded: true }) },
  });
  let model: ModelServer;
  let server: TestServer;
  beforeAll(async () => {
    model = await startModelServer();
    atEnd(() => model.close());
    server = await startTestServer({ env: model.env, plugins: [postOffice, manifest] });
    await server.api.post('/api/agents').send(CLERK).expect(201);
  });
  beforeEach(() => {
    model.reset();
    sent.length = 0;
  });

  it('keeps the rest of a folded preview behind a control', async () => {
    await server.api.post('/api/tools/lab.letter/call').send({ args: {} }).expect(200);
    const page = await visit(server, '/approvals');
    await page.getByText('First this.').waitFor();
    expect(await page.getByText('And at last that.').count()).toBe(0);
    await press(page, 'Show the other 18 characters');
    await page.getByText('And at last that.').waitFor();
    await Promise.all([page.waitForResponse(/\/reject$/), press(page, 'Reject')]);
  });

  it('sends the choice and the hash with a yes, remembers it, and revokes it', async () => {
    model.script(calls('post__send', { to: 'Oslo' }), says('On its way.'));
    const page = await visit(server, '/new/clerk');
    await say(page, 'Send it');
    await page.getByLabel('Speed').selectOption('fast');
    await page.getByLabel('How long to allow it').selectOption('Always, for this agent');
    const [pending] = (await server.api.get('/api/approvals?state=pending')).body.items;
    const [request] = await Promise.all([page.waitForRequest(/\/approve$/), press(page, 'Approve')]);
    await page.getByText('On its way.').waitFor();
    expect(request.postDataJSON().argsHash).toBe(pending.argsHash);
    expect(sent).toEqual([{ to: 'Oslo', speed: 'fast' }]);

    await page.getByRole('link', { name: 'Approvals' }).click();
    await page.getByRole('tab', { name: 'Permissions' }).click();
    await page.getByText('Clerk may use post.send in every chat').waitFor();
    await press(page, 'Revoke');
    await page.getByText('No standing permissions').waitFor();
    expect((await server.api.get('/api/permissions')).body.items).toEqual([]);
  });

  it('names the untrusted source, spells out hidden characters, and passes on the reason for a no', async () => {
    model.script(calls('post__read'), calls('post__send', { to: 'Rome\u202E\u3164' }), says('Understood.'));
    const page = await visit(server, '/new/clerk');
    await say(page, 'Deal with the post');
    const card = page.getByRole('article', { name: 'post.send: Needs your approval' });
    await card.getByText('post.read (mail)').waitFor();
    expect(await card.innerText()).toMatch(/Rome.+202E.+3164/i);
    await card.getByLabel('Reason for rejecting').fill('I know nobody there');
    await press(card, 'Reject');
    await page.getByText('Understood.').waitFor();
    expect(JSON.stringify(model.requests.at(-1))).toContain('I know nobody there');
    expect(sent).toEqual([]);
  });

  it('hears of a request made elsewhere, and lets the owner settle an unknown outcome', async () => {
    const page = await visit(server, '/approvals');
    await page.getByText('Nothing is waiting for you').waitFor();
    const { actionId } = (await server.api.post('/api/tools/post.wire/call').send({})).body;
    await page.getByRole('link', { name: 'Approvals 1' }).waitFor();
    await press(page, 'Approve');
    await press(page, 'It did not happen');
    await page.getByText('Nothing is waiting for you').waitFor();
    await page.getByRole('tab', { name: 'History' }).click();
    await page.getByRole('article', { name: 'post.wire: Failed' }).waitFor();
    expect((await server.api.get(`/api/approvals/${actionId}`)).body.state).toBe('failed');
  });
});
