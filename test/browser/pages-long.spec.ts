import { expect, it } from '@jest/globals';
import type { Locator } from 'playwright-core';
import { z } from 'zod';
import type { PluginManifest } from '#libs/plugin-sdk';
import { describeWith, eventually, startTestServer } from '../harness/index.js';
import { useBrowser } from './browser.js';

const bills = Array.from({ length: 60 }, (_, id) => ({ id, name: `Bill ${id}.` }));
const rows = { query: { query: 'bills' }, rows: '' };
const pay = { tool: 'ledger.pay', label: 'Pay', args: { id: { row: 'id' } } };

const ledger: PluginManifest = {
  name: 'ledger',
  version: '1.0.0',
  tools: [
    {
      name: pay.tool,
      description: 'Pays.',
      tier: 'gated',
      input: z.object({ id: z.number() }),
      execute: async () => null,
    },
  ],
  queries: [{ name: 'bills', params: z.object({}), produce: async () => bills }],
  pages: [
    {
      id: 'table',
      title: 'Table',
      place: 'rail',
      body: [{ kind: 'table', ...rows, columns: [{ key: 'name', label: 'Name' }], actions: [pay] }],
    },
    {
      id: 'list',
      title: 'List',
      place: 'rail',
      body: [
        {
          kind: 'list-detail',
          list: { kind: 'list', ...rows, key: 'id', item: { title: { path: 'name' } } },
          param: 'bill',
          detail: [{ kind: 'notice', text: 'It is due.' }],
        },
      ],
    },
  ],
};

const isInView = (element: Locator) =>
  element.evaluate((node) => {
    const { top, bottom } = node.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  });

describeWith('chromium')('a page that is longer than the window', (chromium) => {
  const { visit } = useBrowser(chromium);

  it("shows a row's approval card, and a chosen row beside its detail", async () => {
    const server = await startTestServer({ plugins: [ledger] });
    const page = await visit(server, '/p/ledger/table');
    await page.getByRole('button', { name: 'Pay' }).nth(2).click();
    const approve = page.getByRole('button', { name: 'Approve' });
    await eventually(async () => expect(await isInView(approve)).toBe(true));

    await page.goto(`${server.url}/#/p/ledger/list`);
    const row = page.getByRole('link', { name: 'Bill 45.' });
    await row.click();
    expect([await isInView(page.getByText('It is due.')), await isInView(row)]).toEqual([true, true]);
  });
});
