import { expect, it } from '@jest/globals';
import { chatSuite } from '../harness/chat-suite.js';
import { describeWith } from '../harness/index.js';
import { calls, says } from '../harness/model.js';
import { PHONE, press, useBrowser } from './browser.js';

const garden = {
  name: 'garden',
  version: '1.0.0',
  tools: [],
  missions: [
    { id: 'water', name: 'Watering', cron: '0 18 * * 0', prompt: 'Plan it.', agentRole: 'overview' },
  ],
};

describeWith('chromium')('missions and reminders in the dashboard', (chromium) => {
  const { visit } = useBrowser(chromium);
  const suite = chatSuite([garden]);

  it('adds a mission without cron, runs it, and opens what the agent did', async () => {
    const page = await visit(suite.server, '/missions');
    await press(page, 'Add Watering');
    await page.getByRole('link', { name: /Watering/ }).waitFor();

    await press(page, 'New mission');
    await page.getByRole('textbox', { name: 'Name' }).fill('<b>Post</b>');
    await page.getByRole('textbox', { name: 'What to do' }).fill('Check the post.');
    await page.getByRole('combobox', { name: 'Repeats' }).click();
    await page.getByRole('option', { name: 'Weekdays' }).click();
    await page.locator('input[type=time]').fill('07:30');
    await page.getByText(/At 07:30, Monday through Friday\. Next/).waitFor();
    await press(page, 'Save');
    await page.getByRole('heading', { name: '<b>Post</b>' }).waitFor();
    expect((await suite.owner.get('/api/missions/b-post-b')).cron).toBe('30 7 * * 1-5');

    suite.model.script(calls('mission__silent', { reason: 'No letters.' }), says('The box is empty.'));
    await press(page, 'Run now');
    await page.getByRole('link', { name: /No letters/ }).click();
    await page.getByText('The box is empty.').waitFor();
  });

  it("sets a reminder on the owner's clock and not the browser's, and cancels it", async () => {
    await suite.server.api.patch('/api/profile').send({ timezone: 'Asia/Seoul' }).expect(200);
    const day = `${new Date().getFullYear() + 1}-07-01`;
    const page = await visit(suite.server, '/reminders', { ...PHONE, timezoneId: 'America/Lima' });
    await page.getByLabel('Remind me').fill('Call the dentist');
    await page.getByLabel('When, in Asia/Seoul').fill(`${day}T09:00`);
    await press(page, 'Set');
    await page.getByText(/ at 0?9:00/).waitFor();
    expect((await suite.owner.get('/api/reminders')).items[0].dueAt).toBe(`${day}T00:00:00.000Z`);

    await page.getByRole('button', { name: /^Cancel/ }).click();
    await page.getByText('Nothing is pending').waitFor();
  });
});
