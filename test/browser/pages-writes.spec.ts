import { beforeAll, expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import { atEnd, describeWith, eventually, startTestServer, type TestServer } from '../harness/index.js';
import { startModelServer } from '../harness/model.js';
import { loadShowroom } from '../harness/showroom.js';
import { accessibilityFaults, press, useBrowser } from './browser.js';

const sees = (page: Pick<Page, 'getByText'>, text: string) => page.getByText(text).first().waitFor();

async function pick(page: Page, subject: string, name: string | RegExp) {
  await press(page, `More for ${subject}`);
  await page.getByRole('menuitem', { name }).waitFor();
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.getByRole('menuitem', { name }).click();
}

/** A few notifications at once would hold back the next, and cover the page's title. */
async function hears(page: Page, text: string) {
  await page.getByRole('alert').filter({ hasText: text }).getByRole('button', { name: 'Dismiss' }).click();
}

describeWith('chromium')("writing through a plugin's pages", (chromium) => {
  const { visit } = useBrowser(chromium);
  let server: TestServer;

  beforeAll(async () => {
    const model = await startModelServer();
    atEnd(() => model.close());
    server = await startTestServer({ env: model.env });
    await loadShowroom(server);
  });

  const act = (tool: string, args: object) =>
    server.api
      .post('/api/pages/showroom/act')
      .send({ tool: `showroom.${tool}`, args })
      .expect(200);
  async function sentTo(tool: string) {
    const calls = await server.sql<{ args: object }>(
      'select args from showroom.page_calls where tool = $1 order by id',
      [tool],
    );
    return calls.map(({ args }) => args);
  }

  it('sends only the fields that a form is asking for, and plays sounds without losing them', async () => {
    const page = await visit(server, '/settings');
    await page.getByRole('tab', { name: 'Nursery shop' }).click();
    await press(page, 'Save shop');
    await sees(page, 'This is needed.');
    await page.getByLabel('Where to collect').fill('The side gate');
    const held = Promise.withResolvers<void>();
    await page.route('**/act', (route) => held.promise.then(() => route.continue()), { times: 1 });
    await press(page, 'Save shop');
    await sees(page, 'Saving…');
    await page.getByLabel('Shop name').press('Enter');
    held.resolve();
    await hears(page, 'The shop is saved.');

    await page.getByLabel('We deliver').check();
    await page.getByLabel('Round').selectOption('Northern');
    await page.getByLabel('First town').selectOption('Viana');
    await page.getByLabel('Round').selectOption('Coast');
    expect(await page.getByLabel('First town').inputValue()).toBe('');
    await page.getByLabel('First town').selectOption('Nazaré');
    await page.getByLabel('Delivery fee').fill('21');
    await press(page, 'Save shop');
    await sees(page, 'The most is 20.');
    await page.getByLabel('Delivery fee').fill('2.5');
    await page.getByLabel('Season opens').fill('2026-03-21');
    await page.getByLabel('Till key').fill('till-1234');
    await page.getByRole('combobox', { name: 'Market days' }).click();
    await page.getByRole('option', { name: 'Friday' }).click();
    await page.keyboard.press('Escape');

    await press(page, 'Ring it');
    await hears(page, 'That is the brass bell.');
    await press(page, 'Stop');
    for (const [bell, refusal] of Object.entries({ gong: 'over 512 KB', page: 'that is not a sound' })) {
      await page.getByLabel('Door bell').selectOption(bell);
      await press(page, 'Ring it');
      await hears(page, refusal);
    }
    await press(page, 'Save shop');
    await hears(page, 'The shop is saved.');
    expect(await sentTo('save_shop')).toEqual([
      { name: 'Vale Nursery', delivers: false, hatch: 'The side gate', days: ['sat'], bell: 'brass' },
      {
        name: 'Vale Nursery',
        delivers: true,
        round: 'coast',
        town: 'Nazaré',
        fee: 2.5,
        days: ['sat', 'fri'],
        opens: '2026-03-21',
        key: 'till-1234',
        bell: 'page',
      },
    ]);
    await eventually(async () => expect(await page.getByLabel('Till key').inputValue()).toBe(''));

    await page.getByLabel('Delivery fee').clear();
    await page.getByLabel('Season opens').clear();
    await page.getByLabel('Door bell').selectOption('');
    await press(page, 'Save shop');
    await hears(page, 'The shop is saved.');
    const cleared = (await sentTo('save_shop')).at(-1);
    expect(cleared).toMatchObject({ fee: null, opens: null, bell: null });
    expect(cleared).not.toHaveProperty('email');
  });

  it('acts on rows: one, the ticked, all, and through forms', async () => {
    const page = await visit(server, '/p/showroom/orders?amend=2');
    const dialog = page.getByRole('dialog');
    await sees(dialog, 'The order of Harbour Café');
    await dialog.getByLabel('Plants').fill('3 olive trees');
    await press(dialog, 'Save order');
    await page.waitForURL(/orders$/);
    await sees(page, '3 olive trees');

    await pick(page, 'Harbour Café', 'Cancel order');
    await sees(dialog, 'Cancel the order of Harbour Café?');
    await press(dialog, 'Cancel');
    await press(page, 'Take an order');
    await dialog.getByLabel('Customer').fill('Rui');
    await dialog.getByLabel('What they want').fill('A quince');
    await press(dialog, 'Add order');
    await hears(page, 'The order is in.');

    await page.getByLabel('Select Rui').check();
    await press(page, 'Pack 1 order');
    await press(dialog, 'Pack 1 order');
    await hears(page, 'Packed 1.');
    await press(page, 'Pack 3 orders');
    await press(dialog, 'Pack 3 orders');
    await hears(page, 'Packed 3.');
    expect(await sentTo('pack')).toEqual([{ ids: [6] }, { ids: [1, 2, 3] }]);
    expect(await sentTo('cancel_order')).toEqual([]);

    const row = page.getByRole('listitem').filter({ hasText: 'A quince' });
    await press(row, 'Deliver');
    await sees(row, 'The van is not booked yet.');
    expect(await accessibilityFaults(page)).toEqual([]);
    await press(row, 'Approve');
    await hears(page, 'The van is booked for Rui.');
    await sees(page, 'Delivered (2)');

    await page.getByRole('link', { name: 'Stock' }).click();
    await press(page.getByRole('table'), 'Water');
    await hears(page, 'Herbs is watered.');
    expect(await sentTo('water_bench')).toEqual([{ bench: 'Herbs' }]);
  });

  it("keeps an editor's text through a visit elsewhere, a live change and a refused save", async () => {
    const page = await visit(server, '/p/showroom/letters/lemon');
    const reply = page.getByLabel('Your reply');
    await sees(page, 'water it less');
    await act('save_reply', { id: 'lemon', reply: 'From an agent', version: 1 });
    await eventually(async () => expect(await reply.inputValue()).toBe('From an agent'));

    await reply.fill('My own words');
    await page.getByRole('link', { name: 'Vale Primary School' }).click();
    await act('save_reply', { id: 'lemon', reply: 'From the agent again', version: 2 });
    await page.goBack();
    await sees(page, 'From the agent again');
    await press(page, 'Save');
    await sees(page, 'The reply has changed since you opened it.');
    expect(await reply.inputValue()).toBe('My own words');
    await press(page, 'Keep my edits');
    await press(page, 'Save');
    await hears(page, 'Saved.');
    expect((await sentTo('save_reply')).slice(2)).toEqual(
      [2, 3].map((version) => ({ id: 'lemon', reply: 'My own words', version })),
    );

    await press(page, 'Send');
    await sees(page, 'Nothing has been sent.');
    expect(page.url()).toMatch(/lemon$/);
    await press(page, 'Approve');
    await hears(page, 'Sent to Marta Silva.');
    await page.waitForURL(/school$/);
    await press(page, 'Bin');
    await page.waitForURL(/letters$/);
    await page.getByRole('link', { name: 'Marta Silva' }).click();
    await eventually(async () => expect(await reply.isEditable()).toBe(false));
  });

  it('says how an approval ended, and accepts an offered agent', async () => {
    const page = await visit(server, '/p/showroom/overview');
    await press(page, 'Close the vents');
    await press(page, 'Reject');
    await sees(page, 'You rejected it, so nothing was done.');
    expect(await sentTo('close_vents')).toEqual([]);

    await server.sql(`insert into showroom.page_facts values ('jammed', 'true')`);
    await press(page, 'Close the vents');
    await press(page, 'Approve');
    await sees(page, 'The east vent is jammed.');
    await server.sql(`delete from showroom.page_facts where name = 'jammed'`);
    await press(page, 'Close the vents');
    await press(page, 'Approve');
    // The notice that held the button goes with the warning.
    await hears(page, 'Six vents are closed.');
    await page.getByText('Frost is due').waitFor({ state: 'detached' });

    await press(page, 'Test the sprinklers');
    await press(page, 'Approve');
    await sees(page, 'Outcome unknown');
    expect(await page.getByText(/They are still off|The sprinklers ran/).count()).toBe(0);
    await press(page, 'It happened');
    await hears(page, 'The sprinklers ran.');

    await press(page, 'Add the grower');
    await press(page, 'Approve');
    await hears(page, 'The agent has been added.');
    await page.getByText('A grower can plan').waitFor({ state: 'detached' });

    const { actionId } = (await act('deliver', { id: 4 })).body;
    await server.sql(`insert into showroom.page_facts values ('waiting', $1)`, [JSON.stringify(actionId)]);
    await press(page, 'Print prices');
    await hears(page, 'The price list is in Files.');
    await sees(page, 'Book the van for order 4.');
    await press(page, 'Approve');
    await page.getByRole('article', { name: 'showroom.deliver: Ran' }).waitFor();
  });

  it('hides a story and takes that back, and carries one into a chat', async () => {
    const page = await visit(server, '/p/showroom/reading');
    const title = 'Peat compost to leave the shelves by autumn';
    await pick(page, title, 'Mute Valley Courier');
    await hears(page, 'Valley Courier is muted.');
    expect(await sentTo('mute_outlet')).toEqual([{ outlet: 'courier' }]);
    await pick(page, title, 'Not for me');
    await page.getByText(title).waitFor({ state: 'detached' });
    await press(page, 'Undo');
    await eventually(async () =>
      expect(await sentTo('hide_story')).toEqual([true, false].map((hidden) => ({ id: 'peat', hidden }))),
    );

    await page.getByText('Pests', { exact: true }).click();
    await sees(page, 'No pests in the news');
    await press(page, 'Show everything');
    await press(page, 'See all: Trade');
    await page.getByText('The market moves').waitFor({ state: 'detached' });
    await press(page, title);
    await page.getByRole('link', { name: 'The end of peat' }).waitFor();
    expect(await page.getByRole('link', { name: 'What it means here' }).count()).toBe(0);
    await page.getByRole('link', { name: 'What should I do?' }).click();
    expect(await page.getByRole('textbox', { name: 'Message' }).inputValue()).toBe(
      `> ${title}\n> Nurseries get two more seasons to use up their stock.\n\nWhat should I do?`,
    );

    const ask = async (agentId: string) => {
      await page.getByRole('link', { name: 'Nursery', exact: true }).click();
      await page.getByRole('link', { name: `Ask the ${agentId}` }).click();
    };
    await ask('driver');
    await sees(page, 'No agent has the id driver.');
    await ask('assistant');
    await page.waitForURL(/#\/new\/assistant$/);
    const { body } = await server.api.post('/api/messages').send({ agentId: 'assistant', text: 'Hello' });
    await ask('assistant');
    await page.waitForURL(`**/#/chat/${body.conversationId}`);
  });
});
