import { beforeAll, expect, it } from '@jest/globals';
import { z } from 'zod';
import { defineTool, type PluginManifest } from '#libs/plugin-sdk';
import { atEnd, describeWith, startTestServer, type TestServer } from '../harness/index.js';
import { calls, type ModelServer, says, startModelServer } from '../harness/model.js';
import { agentFile, ownerOf } from '../harness/owner.js';
import { accessibilityFaults, press, useBrowser } from './browser.js';

const VALUE = 'code-52e8a1f4';
const delivered: string[] = [];

const locks: PluginManifest = {
  name: 'locks',
  version: '1.0.0',
  uses: ['http', 'accounts', 'secrets'],
  destinations: [
    {
      kind: 'locks.door',
      maxRule: 'first-time',
      checkTarget: (asked, bound) => asked === bound,
      describe: (door) => `the keypad of the <b>${String(door)}</b>`,
      deliver: (value) => void delivered.push(value),
    },
  ],
  tools: [
    defineTool({
      name: 'locks.open',
      description: 'Opens the shed.',
      tier: 'auto',
      input: z.object({}),
      execute: (_input, { steward }) => steward.secrets!.use('Shed code', 'locks.door', 'shed'),
    }),
  ],
};

describeWith('chromium')('what a plugin may reach, in the dashboard', (chromium) => {
  const { visit } = useBrowser(chromium);
  let model: ModelServer;
  let server: TestServer;
  const owner = ownerOf(() => server);
  beforeAll(async () => {
    model = await startModelServer();
    atEnd(() => model.close());
    server = await startTestServer({ plugins: [locks], env: model.env });
  });

  it('adds and binds a secret, approves its use in the chat, and logs it', async () => {
    const page = await visit(server, '/settings/secrets');
    const dialog = page.getByRole('dialog');
    await press(page, 'Add secret');
    await dialog.getByLabel('Name').fill('Shed code');
    await dialog.getByLabel(/^Value/).fill(VALUE);
    await press(dialog, 'Save');
    const card = page.getByRole('article', { name: 'Shed code' });
    await press(card, 'Bind');
    await dialog.getByLabel('Destination').selectOption('locks.door');
    expect(await dialog.getByLabel('Rule').getByRole('option').allTextContents()).not.toContain('Never ask');
    await dialog.getByLabel('Target').fill('"shed"');
    await press(dialog, 'Bind');
    await card.getByText('the keypad of the <b>shed</b>').waitFor();

    await owner.writeAgent('porter', agentFile('porter', 'locks.open'));
    model.script(calls('locks__open'), says('I have asked.'));
    const { conversationId } = await owner.ask('Open the shed', { agentId: 'porter' });
    await page.goto(`${server.url}/#/chat/${conversationId}`);
    const request = page.getByRole('article', { name: 'secrets.use: Needs your approval' });
    await press(request, 'Approve');
    await owner.untilAction((await owner.get('/api/approvals')).items[0].id, 'succeeded');
    await owner.call('locks.open');
    expect(delivered).toEqual([VALUE]);

    await page.goto(`${server.url}/#/settings/secrets`);
    await page.getByText('Delivered', { exact: true }).waitFor();
    expect(await page.content()).not.toContain(VALUE);
    expect(await accessibilityFaults(page)).toEqual([]);
    await press(card, 'Unbind from locks.door');
    await card.getByText('not bound').waitFor();
  });

  it("allows an address on a plugin's sheet, and revokes it", async () => {
    const page = await visit(server, '/settings/plugins');
    await page.getByText('locks').first().click();
    await page.getByLabel('Host and port').fill('NAS.local:8123');
    await press(page, 'Allow');
    await press(page, 'Revoke nas.local:8123');
    await page.getByText('nas.local:8123').waitFor({ state: 'detached' });
    expect(await owner.get('/api/plugins/locks/allowed')).toEqual([]);
  });

  it('binds an account to a plugin, and unbinds it', async () => {
    const page = await visit(server, '/settings/accounts');
    await page.getByRole('combobox', { name: 'Plugin' }).selectOption('locks');
    await page.getByRole('combobox', { name: 'Account' }).selectOption('environment');
    await press(page, 'Bind');
    await page.getByText('locks may use environment').waitFor();
    await press(page, 'Unbind');
    await page.getByText('locks may use environment').waitFor({ state: 'detached' });
    expect(await owner.get('/api/accounts/bindings')).toEqual([]);
  });
});
