import { expect, it } from '@jest/globals';
import { distils } from '../e2e/reflection/reflecting.js';
import { chatSuite } from '../harness/chat-suite.js';
import { startEmbeddings } from '../harness/embeddings.js';
import { describeWith } from '../harness/index.js';
import { says } from '../harness/model.js';
import { accessibilityFaults, press, useBrowser } from './browser.js';

describeWith('chromium')('reflection in the dashboard', (chromium) => {
  const suite = chatSuite();
  const { owner, clock } = suite;
  const { visit } = useBrowser(chromium);

  it('goes from a chat to a kept fact that is found by its meaning', async () => {
    const { url } = await startEmbeddings();
    await owner.post('/api/accounts', { preset: 'ollama', baseUrl: url, model: 'chat' }).expect(201);
    suite.model.script(says('Noted.'), distils('Errands.', 'Sees a doctor.', 'Drives <b>fast</b>.'));
    await owner.ask('I drove to the doctor');

    const page = await visit(suite.server, '/reflection/runs');
    await page.getByRole('switch', { name: 'Deep' }).click();
    await page.getByText(/only on Sunday · next/).waitFor();
    await press(page, 'Edit Deep');
    await page.locator('input[type=time]').fill('04:30');
    await page.getByRole('textbox', { name: 'Model' }).fill('thinker');
    await press(page, 'Save');
    await page.getByText(/At 0?4:30.*only on Sunday · next.* · thinker/).waitFor();
    await press(page, 'Run Deep now');
    await page.getByText('Errands.').waitFor();
    await page.getByRole('link', { name: 'Home', exact: true }).click();
    await page.getByRole('link', { name: /2 facts about you are proposed/ }).click();
    await page.getByRole('tab', { name: 'To review (2)' }).waitFor();
    await press(page.getByRole('article', { name: 'Drives <b>fast</b>.' }), 'Discard');
    await page.getByRole('heading', { name: 'Discarded' }).waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await press(page.getByRole('article', { name: 'Sees a doctor.' }), 'Edit');
    await page.getByRole('textbox', { name: 'Fact' }).fill('My doctor is on Mill Lane');
    await press(page.getByRole('dialog'), 'Keep');
    await page.getByText('No fact is waiting').waitFor();
    await press(page.getByRole('article'), 'Erase');
    await press(page.getByRole('dialog'), 'Erase');
    await page.getByRole('heading', { name: 'Discarded' }).waitFor({ state: 'hidden' });

    await page.getByRole('link', { name: 'Memory', exact: true }).click();
    await press(page, 'Search by meaning too');
    await page.getByRole('combobox', { name: 'Account' }).selectOption('ollama');
    await page.getByRole('textbox', { name: 'Embedding model' }).fill('small');
    await press(page, 'Save');
    await page.getByText('with small.').waitFor();
    await page.getByLabel('Search memory').fill('physician');
    await page.getByText('Errands.').waitFor({ state: 'hidden' });
    await page.getByText('My doctor is on Mill Lane').waitFor();
  });

  it('charts the companion, and nudges it', async () => {
    await owner.post('/api/companion/nudges', { changes: { joy: 0.1 } }).expect(200);
    clock.passHours(5);
    const page = await visit(suite.server, '/reflection/companion');
    await press(page, 'More anger');
    await page.getByText('Anger +10%').waitFor();
    await page.locator('.recharts-line-curve').nth(8).waitFor({ state: 'attached' });
    expect(await accessibilityFaults(page)).toEqual([]);
  });
});
