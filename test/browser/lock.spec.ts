import { expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import { settlesWithin } from '#libs/kernel';
import { widget } from '../e2e/screens/home-desk.js';
import { chatSuite } from '../harness/chat-suite.js';
import { describeWith, eventually } from '../harness/index.js';
import { PHONE, press, useBrowser } from './browser.js';
import { faultsInBothThemes } from './home-checks.js';

const widgets = [widget('weather'), widget('salary', { sensitive: true })];

const pinBox = (page: Page) => page.getByLabel('PIN', { exact: true });

async function unlock(page: Page, pin: string) {
  await pinBox(page).fill(pin);
  await press(page, 'Unlock');
}

describeWith('chromium')('the lock screen', (chromium) => {
  const suite = chatSuite([{ name: 'desk', version: '1.0.0', tools: [], widgets }]);
  const { visit } = useBrowser(chromium);

  it('locks every tab of a browser, across a reload, until the PIN is given', async () => {
    await suite.server.api.patch('/api/profile').send({ name: 'Inés' });
    await suite.owner.post('/api/placements/home', { widget: 'desk.salary' });
    const page = await visit(suite.server, '/', PHONE);
    await page.getByRole('article', { name: 'weather' }).waitFor();
    await press(page, 'Lock');
    await press(page, 'Set a PIN');
    await page.getByLabel('New PIN').fill('2468');
    await page.getByLabel('Once more').fill('2468');
    await press(page.getByRole('dialog'), 'Save');
    await press(page, 'Choose its widgets');
    await press(page, 'Remove World clock');
    await page.getByRole('dialog').getByText('World clock').waitFor({ state: 'detached' });

    const other = await page.context().newPage();
    await other.goto(suite.server.url);
    await press(other, 'Show salary');
    await other.getByRole('button', { name: 'Hide salary' }).waitFor();
    await press(other, 'Lock');
    for (const tab of [other, page]) {
      await pinBox(tab).waitFor();
      await tab.getByRole('dialog').waitFor({ state: 'detached' });
      expect(await tab.content()).not.toMatch(/Inés|salary|API tokens/);
    }

    await page.reload();
    await page.getByRole('article', { name: 'weather' }).waitFor();
    await unlock(page, '1357');
    await page.getByText('That is not your PIN.').waitFor();
    expect(await faultsInBothThemes(page)).toEqual([]);
    await unlock(page, '2468');
    await page.getByText('API tokens').waitFor();
    await other.getByRole('button', { name: 'Show salary' }).waitFor();
  });

  it('reports that the owner is here, and locks once they have been idle', async () => {
    await suite.server.api.patch('/api/lock').send({ pin: '2468' });
    const page = await visit(suite.server, '/settings/access');
    await page.clock.install();
    const touched = page.waitForResponse('**/api/lock/activity');
    await page.getByLabel('Lock when idle').selectOption('After 5 minutes');
    await eventually(async () => {
      await page.keyboard.press('Shift');
      expect(await settlesWithin(100, touched)).toBe(true);
    });
    suite.clock.passHours(0.1);
    await page.clock.fastForward('06:00');
    await pinBox(page).waitFor();
    expect(await page.title()).toBe('Locked · Steward');
  });
});
