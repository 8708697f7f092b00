import { expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import { finding, lookoutSuite, lowTank, world } from '../e2e/watchers/lookout.js';
import { describeWith, eventually } from '../harness/index.js';
import { accessibilityFaults, PHONE, press, useBrowser } from './browser.js';

describeWith('chromium')('alerts and watchers in the dashboard', (chromium) => {
  const suite = lookoutSuite();
  const { visit } = useBrowser(chromium);

  async function choose(page: Page, subject: string, item: string) {
    await press(page, `More for ${subject}`);
    await page.getByRole('menuitem', { name: item }).click();
  }

  it('shows a group as it is found, fills its form, and approves its run', async () => {
    const page = await visit(suite.server, '/alerts');
    await page.getByText('Nothing needs you').waitFor();
    await suite.look([
      lowTank('red'),
      lowTank('blue'),
      finding('<b>leak</b>'),
      finding('frost', { severity: 'info' }),
    ]);
    const group = page.getByRole('article', { name: '2 tanks have not been read' });
    await press(group, 'Show all 2');
    await press(page, '1 note saved for the recap');
    await page.getByText('Title of <b>leak</b>').waitFor();
    await page.getByRole('link', { name: 'Alerts 2' }).waitFor();
    expect(await page.content()).not.toContain('Brief of');
    expect(await accessibilityFaults(page)).toEqual([]);

    await press(group, 'Update them');
    await page.getByLabel('The red tank: Litres').fill('12.5');
    await page.getByLabel('The blue tank: Litres').fill('-1');
    await press(page, 'Save');
    await page.getByLabel('The red tank: Litres').waitFor({ state: 'detached' });
    await page.getByLabel('The blue tank: Litres').fill('3');
    await press(page, 'Save');
    await page.getByRole('dialog').waitFor({ state: 'detached' });

    await press(group.getByRole('group', { name: 'The blue tank' }), 'Drain');
    await press(page.getByRole('dialog'), 'Drain');
    await press(group, 'Approve');
    await eventually(() =>
      expect(world.done).toEqual([
        { gauge: { tank: 'red', litres: 12.5 } },
        { gauge: { tank: 'blue', litres: 3 } },
        { drain: { tank: 'blue' } },
      ]),
    );

    await press(group, 'Open the tanks');
    await page.getByRole('dialog').getByText('every 6 hours').waitFor();
  });

  it('puts alerts aside, mutes one and takes that back, on a phone', async () => {
    await suite.look([lowTank('red'), finding('leak'), finding('rust')]);
    const page = await visit(suite.server, '/alerts', PHONE);
    await choose(page, 'Title of leak', 'Not now (a week)');
    await page.getByText('Title of leak').waitFor({ state: 'detached' });
    await choose(page, 'The red tank has not been read for a week.', 'Stop telling me this');
    await eventually(async () => expect(await page.getByRole('article').count()).toBe(1));
    await press(page, 'Clear all');
    await press(page, 'Clear them');
    await page.getByText('Nothing needs you').waitFor();

    await page.getByRole('tab', { name: 'Put aside' }).click();
    await page.getByText('back on').waitFor();
    await page.getByRole('button', { name: 'Bring back' }).first().click();
    await eventually(async () => expect(await suite.findings()).toMatchObject([{ key: 'rust' }]));

    await page.goto(`${suite.server.url}/#/watchers`);
    world.answers.bills = new Error('The bank does not answer.');
    await press(page, 'Run lookout.bills now');
    await page.getByText('The bank does not answer.').waitFor();
    await press(page, 'Pause lookout.tanks');
    await page.getByText('Paused').waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await press(page, 'Tell me again');
    await page.getByText('Nothing is muted.').waitFor();

    await page.goto(`${suite.server.url}/#/alerts`);
    await press(page.getByRole('article', { name: 'Title of rust' }), 'Ask about it');
    await page.waitForURL(/#\/chat\//);
    await page.getByText('Told.').waitFor();
  });
});
