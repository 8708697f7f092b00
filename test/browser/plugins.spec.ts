import { beforeAll, expect, it } from '@jest/globals';
import { RecordStore } from '#libs/database';
import { ferryManifest, writeFerry } from '../e2e/hooks/lifecycle-files.js';
import { describeHooks, installHooks } from '../harness/hooks.js';
import { describeWith, startTestServer, type TestServer } from '../harness/index.js';
import { installLayout, toolFile, writeLayout } from '../harness/layout.js';
import { logbook } from '../harness/logbook.js';
import { ownerOf } from '../harness/owner.js';
import { writeFolder, writeTarball } from '../harness/packages.js';
import { accessibilityFaults, PHONE, press, useBrowser } from './browser.js';

const KEEPER = {
  id: 'keeper',
  handle: 'keeper',
  name: 'Keeper',
  description: 'Writes the log.',
  persona: 'You keep the log.',
  tools: ['tide.*'],
};

describeWith('chromium')('Settings → Plugins', (chromium) => {
  const { visit } = useBrowser(chromium);
  let server: TestServer;
  const owner = ownerOf(() => server);
  beforeAll(async () => {
    server = await startTestServer();
  });

  it('installs with both approvals, accepts a proposed agent, and uninstalls with a purge', async () => {
    const files = { 'steward.md': '<b>Tides</b>\nHosts: none' };
    const manifest = { agents: [KEEPER], network: [{ host: 'sea.example', why: 'Tables.' }] };
    const page = await visit(server, '/settings/plugins');
    await page
      .getByRole('textbox', { name: 'Package' })
      .fill(await writeTarball(logbook('tide', { files, manifest })));
    await press(page, 'Read it');
    await page.getByText('<b>Tides</b>').waitFor();
    await press(page, 'Approve and install');
    await page.getByText('It reaches sea.example, which steward.md does not mention.').waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await press(page, 'Accept and install');

    await press(page, 'Accept keeper');
    await press(page, 'Approve');
    await page.getByText('Accepted from tide 1.0.0').waitFor();
    expect((await owner.call('tide.write')).output).toBe(1);

    await press(page, 'Uninstall');
    const dialog = page.getByRole('dialog', { name: 'Uninstall tide?' });
    await dialog.getByText('1 row', { exact: true }).waitFor();
    await dialog.getByLabel('Take its tools away from keeper').check();
    await dialog.getByLabel('Destroy its data too').check();
    await dialog.getByLabel('Type tide to confirm').fill('tide');
    await press(dialog, 'Uninstall');
    await dialog.waitFor({ state: 'hidden' });
    expect(await server.sql("select from pg_namespace where nspname = 'tide'")).toEqual([]);
  });

  it("lists a layout plugin's faults: those in its files at once, and the rest after it has run", async () => {
    const folder = await writeLayout('shed', {
      'src/tools/<b>.ts': toolFile(),
      'src/tools/tidy.ts': toolFile('approval: undefined'),
    });
    const page = await visit(server, '/settings/plugins');
    await page.getByRole('textbox', { name: 'Package' }).fill(folder);
    await press(page, 'Read it');
    await page.getByText('It cannot be installed: 1 fault so far').waitFor();
    await press(page, 'Run it confined, to find every fault');

    const faults = page.getByRole('alert').filter({ hasText: '2 faults' }).getByRole('listitem');
    await faults.first().waitFor();
    expect(await faults.allTextContents()).toEqual([
      expect.stringMatching(/^src\/tools\/<b>\.ts.*Fix: Rename the file to b\.ts/),
      expect.stringMatching(/^src\/tools\/tidy\.ts.*It has no approval.*Fix: /),
    ]);
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  it("shows a layout plugin's records, and deletes one", async () => {
    await installLayout(server, 'loft', { 'src/tools/tidy.ts': toolFile() });
    const store = server.app.get(RecordStore);
    for (const id of ['a', 'b']) await store.viewFor('loft').insert('boxes', id, `{"label":"<b>${id}</b>"}`);
    const page = await visit(server, '/settings/plugins');
    await page.getByText('loft', { exact: true }).click();
    await page.getByLabel('Collection').selectOption('boxes');
    await page.getByText('<b>a</b>').waitFor();
    await press(page, 'Delete a');
    await press(page.getByRole('dialog', { name: 'Delete this record?' }), 'Delete');
    await page.getByText('<b>a</b>').waitFor({ state: 'hidden' });
    expect(await store.count('loft')).toBe(1);
  });

  it('installs a hook plugin, sets it, lowers a callable, and edits its PLUGIN.md', async () => {
    const page = await visit(server, '/settings/plugins');
    await page.getByRole('textbox', { name: 'Package' }).fill(await writeFerry('boats'));
    await press(page, 'Read it');
    await page.getByText('summaries of your recent conversations').waitFor();
    await press(page, 'Approve and install');

    const sheet = page.getByRole('dialog', { name: 'boats 1.0.0' });
    await sheet.getByRole('switch', { name: 'Run next without asking' }).click();
    await press(page, 'Let it run');
    await sheet.getByText('Tools that run with nobody asked').waitFor();

    await press(sheet, 'Settings');
    const form = page.getByRole('dialog', { name: 'Settings of boats' });
    await form.getByLabel('Seats', { exact: true }).fill('3');
    await form.getByLabel('Token', { exact: true }).fill('harbour-key');
    await press(form, 'Save settings');
    await form.waitFor({ state: 'hidden' });
    expect(await owner.get('/api/plugins/boats/settings')).toMatchObject([
      { value: 3 },
      { isSet: false },
      { isSet: true },
    ]);

    await press(sheet, 'Edit PLUGIN.md');
    const editor = page.getByRole('dialog', { name: 'PLUGIN.md of boats' });
    await editor.getByRole('textbox').fill(ferryManifest('boats', 'permissions: { llm: perhaps }\n'));
    await press(editor, 'Save');
    await editor.getByText('PLUGIN.md:20').waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await editor.getByRole('textbox').fill(ferryManifest('boats', 'permissions: { llm: true }\n'));
    await owner.post('/api/plugins/boats/disable').expect(200);
    await press(editor, 'Save');
    await press(editor, 'Go on with my text');
    await press(editor, 'Save');
    await editor.getByText('It now calls a model on your account').waitFor();
    await press(editor, 'Accept and save');
    await editor.waitFor({ state: 'hidden' });
    expect(await owner.get('/api/plugins/boats')).toMatchObject({
      areas: [{ use: 'llm' }],
      summary: { tools: [{ tier: 'gated' }, { tier: 'gated' }] },
    });
  });

  describeHooks('with a hook that runs', () => {
    it('tests it, shows its fault as text under Logs → Extensions, and saves words for a mode', async () => {
      const code = `client.log('warning', '<b>Low tide</b>')\nraise KeyError('harbour')`;
      await installHooks(server, 'tides', [{ type: 'pre_conversation', code }]);
      const page = await visit(server, '/settings/hooks');
      await page.getByLabel('Plugin to test').selectOption('tides');
      await press(page, 'Run the hooks');
      await page.getByText('0 of 1 passed.').waitFor();
      await page.getByLabel('practical').fill('Number the steps.');
      await press(page, 'Save practical');
      await page.getByRole('button', { name: 'Save practical' }).waitFor({ state: 'hidden' });
      expect((await owner.get('/api/modes')).modes).toContainEqual(
        expect.objectContaining({ addition: 'Number the steps.' }),
      );
      expect(await accessibilityFaults(page)).toEqual([]);

      await page.getByRole('link', { name: 'Logs' }).click();
      await page.getByText('<b>Low tide</b>').waitFor();
      await page.getByLabel('Level').selectOption('error');
      await page.getByText('<b>Low tide</b>').waitFor({ state: 'hidden' });
      await press(page, 'Details');
      await page.getByText('Traceback').waitFor();
      expect(await accessibilityFaults(page)).toEqual([]);
    });
  });

  it('shows what waits, what needs another plugin and what needs setup, each with its fix', async () => {
    const stage = async (files: Parameters<typeof writeFolder>[0]) =>
      (await owner.post('/api/plugin-stages', { spec: await writeFolder(files) })).body.id;
    const code = `setup: { produce: async () => ({ ready: false, note: 'Pick a harbour.' }) },`;
    await owner.post(`/api/plugin-stages/${await stage(logbook('port', { code }))}/approve`).expect(200);
    await owner.post('/api/plugins/port/disable').expect(200);
    const needs = { requires: { port: '^1' } };
    await stage(logbook('ferry', { manifest: needs, json: { steward: needs } }));

    const page = await visit(server, '/settings/plugins', PHONE);
    await press(page, 'Review');
    await press(page, 'Approve and install');
    await page.getByRole('dialog').getByText('Needs port, which is disabled.').waitFor();
    await press(page.getByRole('dialog'), 'Close');
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    await press(page, 'Enable port');
    await page.getByText('Needs port to be set up. Pick a harbour.').waitFor();
    await page.getByText('Needs setup', { exact: true }).waitFor();
    expect(await owner.get('/api/plugins/ferry')).toMatchObject({ state: 'needs', tools: [] });
  });
});
