import { beforeAll, expect, it } from '@jest/globals';
import { PolicyHandlers, ProposalsAreaProvider } from '#libs/approvals';
import { PNG } from '../harness/chat-suite.js';
import { describeWith, startTestServer, type TestServer } from '../harness/index.js';
import { accessibilityFaults, PHONE, press, useBrowser } from './browser.js';

describeWith('chromium')('files, proposals and places in the dashboard', (chromium) => {
  const { visit } = useBrowser(chromium);
  let server: TestServer;
  beforeAll(async () => {
    server = await startTestServer({ plugins: [] });
  });

  it('uploads, finds, downloads and deletes files', async () => {
    const page = await visit(server, '/files', PHONE);
    await page.getByLabel('Files to upload').setInputFiles([
      { name: '<b>Menü.html', mimeType: 'text/html', buffer: Buffer.from('<script>alert(1)</script>') },
      { name: 'dot.png', mimeType: 'image/png', buffer: PNG },
    ]);
    await page.getByRole('link', { name: 'dot.png' }).waitFor();
    const download = page.waitForEvent('download');
    await page.getByRole('link', { name: '<b>Menü.html' }).click();
    expect((await download).suggestedFilename()).toMatch(/Menü\.html$/);
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.getByRole('searchbox', { name: 'Search files' }).fill('menu');
    await page.getByRole('link', { name: 'dot.png' }).waitFor({ state: 'hidden' });
    await press(page, 'Delete');
    await press(page.getByRole('dialog'), 'Delete');
    await page.getByText('Nothing matches').waitFor();
  });

  it('shows a proposal as it arrives, keeps it once the plugin can, and takes it back', async () => {
    const page = await visit(server, '/settings/proposals/post');
    await page.getByText('Nothing is waiting').waitFor();
    const rule = { matcher: { from: 'ads@shop.test' }, action: 'archive', why: 'You never open these.' };
    const proposals = server.app.get(ProposalsAreaProvider).viewFor({ name: 'post' }, {});
    await server.app.get(ProposalsAreaProvider).viewFor({ name: 'other' }, {}).proposePolicy(null, rule);
    await proposals.proposePolicy(null, { ...rule, kindLabel: 'Quiet senders', sources: ['a mail'] });

    await page.getByRole('heading', { name: 'Quiet senders' }).waitFor();
    await page.getByText('text from other people in view').waitFor();
    await press(page, 'Keep');
    await page.getByText('so it stays open').waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);

    const done = async () => undefined;
    server.app.get(PolicyHandlers).register('post', { apply: done, revoke: done, applied: async () => 3 });
    await press(page, 'Keep');
    await page.getByText('Nothing is waiting').waitFor();
    await page.getByText('Kept', { exact: true }).click();
    await page.getByText('The rules of post acted 3 times').waitFor();
    await press(page, 'Take back');
    await page.getByText('No rule was kept').waitFor();
  });

  it("adds a place, and writes dates in the owner's formats and zone", async () => {
    await server.api.patch('/api/profile').send({ timezone: 'Asia/Seoul' }).expect(200);
    await server.api.post('/api/files/library?filename=old.txt').type('text/plain').send('old').expect(201);
    await server.sql(`update steward.files set created_at = '2020-03-09T15:30Z' where filename = 'old.txt'`);
    const page = await visit(server, '/settings/profile');
    await page.getByLabel('Time', { exact: true }).selectOption('24h');
    await page.getByLabel('Date', { exact: true }).selectOption('long');
    await press(page, 'Add a place');
    const form = page.getByRole('dialog');
    await form.getByLabel('Label').fill('Home');
    await form.getByLabel('Latitude').fill('38,71');
    await form.getByLabel('Longitude').fill('-9.14');
    await press(form, 'Save');
    await page.getByText('38.71, -9.14').waitFor();

    await page.getByRole('link', { name: 'Files' }).click();
    await page.getByText('Tuesday, 10 March 2020 at 00:30').waitFor();
  });
});
