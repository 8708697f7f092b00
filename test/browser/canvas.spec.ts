import { beforeAll, expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import { z } from 'zod';
import { defineTool, type PluginManifest } from '#libs/plugin-sdk';
import { chatSuite } from '../harness/chat-suite.js';
import { describeWith, eventually } from '../harness/index.js';
import { calls, says, together } from '../harness/model.js';
import { agentFile } from '../harness/owner.js';
import { loadShowroom } from '../harness/showroom.js';
import { startWebSite, type WebSite } from '../harness/web-site.js';
import { accessibilityFaults, PHONE, press, say, useBrowser } from './browser.js';

/** By renderer: its tab, and what the showroom's result reads as there. */
const EXHIBITS: Record<string, [tab: string, shows: RegExp]> = {
  timeseries: ['Balance ahead', /Lowest · Mar 24, 2027\s+-€115\.00.*Cushion.*Rent\s+-€1,150\.00.*Ghent/s],
  table: [
    'Payments',
    /Spent\s+€444\.50.*Fixed costs 3.*€12\.50\s+Paid\s+18%.*Day to day 4.*Late\s+disputed/s,
  ],
  bars: ['Spending by kind', /Housing\s+€1,150\.00.*Refunds\s+-€120\.00/s],
  keyvalue: ['Mortgage', /Rate\s+3\.15%\s+Fixed until\s+Jun 1, 2031.*May repay early\s+Yes/s],
  tiles: ['The week', /Thursday\s+12° \/ 7°\s+Storms\s+Gusts 80/],
  document: ['Letter', /Received\s+Mar 5, 2027 at 9:30.AM.*serviced on 4 March/s],
  diff: ['Change', /3 added\s+2 removed.*13\s+--- weekends.*16\s+order by/s],
  terminal: ['Test run', /\$ npm test\s+The first 20 KB are left out\.\n✓ plans.*Exit code 1\s+Took 2\.3 s/s],
  image: ['Picture', /Sunset at sea\s+Prompt$/],
  preview: ['Site', /asks for \/logo\.png.*Open in a tab.*Listening on 5173/s],
  structured: ['Parcel', /Tracking code\s+3SABCD0417.*fragile, keep dry.*Out for delivery$/s],
  envelope: ['Order', /Not done yet.*Order 2 packets.*Deliver to\s+14 Quay Lane/s],
};

const END_TRANSITIONS =
  'document.getAnimations().forEach((one) => one instanceof CSSTransition && one.finish())';

const SITE = { src: '/preview/studio/site/', log: 'Listening on 5173', port: 5173, ports: [5173, 6006] };

const draw = (renderer: string, args: object = {}) => calls(`showroom__draw_${renderer}`, args);
const serve = (answer: object) => calls('studio__serve', { answer });
const show = (renderer: string, data: object) => calls('canvas__show', { renderer, data });
const panelOf = (page: Page) => page.getByRole('tabpanel');

function shows(page: Page, text: RegExp) {
  return eventually(async () => expect((await panelOf(page).innerText()).trim()).toMatch(text));
}

describeWith('chromium')('the canvas in the browser', (chromium) => {
  const ports = new Map<string, number>();
  const studio: PluginManifest = {
    name: 'studio',
    version: '1.0.0',
    tools: [
      defineTool({
        name: 'studio.serve',
        description: 'Answers what it is given.',
        tier: 'auto',
        input: z.object({ answer: z.unknown() }),
        execute: async ({ answer }) => answer,
      }),
    ],
    views: [
      {
        tool: 'studio.serve',
        renderer: 'preview',
        title: 'Site',
        map: { src: 'src', output: 'log', port: 'port', ports: 'ports', awaiting: 'soon' },
      },
    ],
    previews: { resolve: async (name) => (ports.has(name) ? { port: ports.get(name)! } : null) },
  };
  const suite = chatSuite([studio]);
  const { visit } = useBrowser(chromium);
  let site: WebSite;

  beforeAll(async () => {
    site = await startWebSite();
    const page = '<html lang="en"><title>Club</title><h1>Plots to let</h1><img alt="" src="/logo.png">';
    site.answer = (response) => response.setHeader('content-type', 'text/html').end(page);
    ports.set('site', site.port);
    await loadShowroom(suite.server);
    await suite.owner.writeAgent('assistant', agentFile('assistant', 'showroom.*, studio.*, canvas.*'));
  });

  async function chatAfter(steps: ReturnType<typeof calls>[], options?: typeof PHONE) {
    suite.model.script(together(...steps), says('There you are.'));
    const { conversationId } = await suite.owner.ask('Show me');
    return visit(suite.server, `/chat/${conversationId}`, options);
  }

  it('draws every renderer on a phone, within its width and accessibly in both themes', async () => {
    const page = await chatAfter(
      Object.keys(EXHIBITS).map((renderer) => (renderer === 'preview' ? serve(SITE) : draw(renderer))),
      PHONE,
    );
    await page.getByRole('button', { name: 'Approve' }).waitFor();
    expect(await page.getByRole('dialog').count()).toBe(0);
    await press(page, 'Open Order on the canvas');
    const sheet = page.getByRole('dialog', { name: 'Canvas' });

    const tabs = [
      ...Object.values(EXHIBITS),
      ['Files', /sunset\.png.*Garden folder.*stays hidden/s] as const,
    ];
    for (const [name, text] of tabs) {
      await sheet.getByRole('tab', { name }).click();
      await shows(page, text);
      expect([name, await panelOf(page).evaluate((panel) => panel.scrollWidth)]).toEqual([name, 390]);
      for (const colorScheme of ['dark', 'light'] as const) {
        await page.emulateMedia({ colorScheme });
        await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor();
        await page.evaluate(END_TRANSITIONS);
        expect(await accessibilityFaults(page)).toEqual([]);
      }
    }

    await page.keyboard.press('Escape');
    await press(page, 'Approve');
    await page.getByRole('article').getByText('R-2291').waitFor();
    await page.getByRole('button', { name: /Succeeded showroom\.draw_structured/ }).click();
    expect(await page.getByRole('log').innerText()).toContain('3SABCD0417');
    expect(await page.getByRole('log').innerText()).not.toMatch(/forAgent|often late|Do not order/);
  }, 120_000);

  it('follows the newest drawing, and keeps the choice and the closing over a reload', async () => {
    const page = await chatAfter([draw('bars')]);
    await shows(page, /Housing/);
    const series = [
      { label: 'Rain', values: [1, 5] },
      { label: 'Chance', values: [20, 80], unit: 'percent' },
    ];
    const data = { x: ['Mon', 'Tue'], series };
    suite.model.script(
      calls('canvas__show', { renderer: 'timeseries', title: 'Showers', data }),
      says('Wet.'),
    );
    await say(page, 'And the rain?');
    await shows(page, /^Showers.*Rain\s+Chance/s);
    await press(page, 'The numbers');
    await shows(page, /Tue\s+5\s+80%/);

    await page.getByRole('tab', { name: 'Showers' }).press('ArrowLeft');
    await page.reload();
    await shows(page, /Housing/);
    await press(page, 'Close the canvas');
    await page.reload();
    await page.getByRole('button', { name: 'Open Showers on the canvas' }).waitFor();
    expect(await panelOf(page).count()).toBe(0);
    await press(page, 'Open Showers on the canvas');
    await shows(page, /^Showers/);
  });

  it('says what is odd about a result, shows markup as text, and loads nothing from elsewhere', async () => {
    const outside = await startWebSite();
    const markup = '<img src="/x"><b>bold</b>';
    const text = `${markup}\n\n![chart](${outside.url}/leak)`;
    const readme = '/api/pages/showroom/shed_read?agentId=assistant&path=README.md';
    const odd: [ReturnType<typeof calls>, RegExp][] = [
      [draw('timeseries', { answer: { days: [{ day: 1, balance: 'lots' }] } }), /no numbers at “balance”/],
      [draw('table', { answer: { rows: 'none' } }), /no list of rows at “rows”/],
      [draw('table', { answer: { rows: [] } }), /Nothing was paid this month/],
      [draw('table', { answer: { rows: [null, { payee: markup, amount: {}, state: [[]] }] } }), /<b>bold/],
      [draw('tiles', { answer: { message: markup } }), /<b>bold/],
      [draw('terminal', { answer: { output: markup } }), /<b>bold/],
      [draw('image', { answer: { id: `${outside.url}/a.png` } }), /no id of a file/],
      [
        draw('document', { answer: { kind: 'image', src: `//${outside.address}/a.png` } }),
        /neither in Files/,
      ],
      [serve({ src: `${outside.url}/preview/studio/site/` }), /names no running process/],
      [serve({ src: '/preview/studio/../' }), /names no running process/],
      [draw('preview', { answer: { src: SITE.src, soon: SITE.src } }), /names no running process/],
      [draw('document', { answer: { src: '/api/pages/showroom/bank' } }), /is private, so it is not loaded/],
      [draw('document', { answer: { src: readme } }), /Sow the broad beans/],
      [
        show('table', {
          columns: [{ label: markup }, { label: 'Cost', currency: 'GBP' }],
          rows: [[2026, 5]],
        }),
        /<b>bold.*2026\s+£5\.00/s,
      ],
      [show('bars', { bars: [{ label: markup, value: 3, max: 4 }] }), /<b>bold<\/b>\s+3 of 4/],
      [show('keyvalue', { pairs: [{ label: 'Note', value: markup }] }), /Note\s+<img/],
      [show('structured', { value: { [markup]: [[1], null] } }), /<b>bold/],
      [show('document', { text }), /<b>bold<\/b>\s+Image: chart/],
    ];
    suite.model.script(together(...odd.map(([call]) => call)), says(text));
    const { conversationId } = await suite.owner.ask('Show me');
    const page = await visit(suite.server, `/chat/${conversationId}`);
    await page.getByRole('log').getByText('Image: chart').waitFor();
    for (const [index, [, words]] of odd.entries()) {
      await page
        .getByRole('tab')
        .nth(index + 1)
        .click();
      await shows(page, words);
      expect(await page.getByRole('main').locator('img, iframe, b').count()).toBe(0);
    }
    expect(outside.connections).toBe(0);
  });

  it('frames a preview once it listens, and opens it in a tab with a ticket of its own', async () => {
    const answer = { soon: '/preview/studio/late/', port: 5173, ports: [5173, 6006] };
    const page = await chatAfter([serve(answer)]);
    await shows(page, /Waiting for it to start/);
    ports.set('late', site.port);
    await page.frameLocator('iframe').getByText('Plots to let').waitFor();
    expect(await page.locator('iframe').getAttribute('sandbox')).not.toContain('top-navigation');

    const [tab] = await Promise.all([page.waitForEvent('popup'), press(page, 'Open in a tab')]);
    await tab.getByText('Plots to let').waitFor();
    expect(await tab.evaluate('window.opener')).toBeNull();
    await tab.close();

    ports.set('late.6006', site.port);
    await panelOf(page).getByText('6006').click();
    await page.getByTitle('A preview of late.6006').contentFrame().getByText('Plots to let').waitFor();
  });

  it('sorts a table of 2,000 rows and scrolls it by keyboard, drawing only a few', async () => {
    const page = await chatAfter([draw('table', { count: 2_000 })]);
    const rows = panelOf(page).getByRole('row');
    await panelOf(page).getByText('Bakker & Zoon').first().hover();
    await page.getByRole('tooltip', { name: 'Payment 1, by card' }).waitFor();
    await page.getByRole('group', { name: 'Payments' }).press('End');
    await panelOf(page).getByText('Payment 2000,').waitFor();
    expect(await rows.count()).toBeLessThan(60);
    await press(page, 'Amount');
    await press(page, 'Amount');
    await page.getByRole('group', { name: 'Payments' }).press('Home');
    await shows(page, /Fixed costs 667\s+[^€]+€151\.50/);
  });

  it("takes files dropped into a new chat, and shows them beside the agent's folder", async () => {
    suite.model.script(calls('canvas__open', { name: 'crops.csv' }), says('Leeks it is.'));
    const page = await visit(suite.server, '/new');
    await page.getByRole('textbox', { name: 'Message' }).waitFor();
    const dataTransfer = await page.evaluateHandle(`{
      const dropped = new DataTransfer();
      dropped.items.add(new File(['crop\\nleeks'], 'crops.csv'));
      dropped.items.add(new File([], 'blank.txt'));
      dropped.items.add(new File([new Uint8Array(26 * 1024 * 1024)], 'film.mov'));
      dropped;
    }`);
    await page.dispatchEvent('h1', 'dragenter', { dataTransfer });
    await page.getByText('Drop to attach').waitFor();
    await page.dispatchEvent('h1', 'drop', { dataTransfer });
    await page.getByText(/film\.mov was not attached.*25 MiB.*blank\.txt was not attached.*empty/).waitFor();
    await page.getByRole('button', { name: 'Remove crops.csv' }).waitFor();
    await page.evaluate(`{
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File(['Not this one.'], 'pasted.txt'));
      document.querySelector('textarea').dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    }`);
    await press(page, 'Remove pasted.txt');
    await say(page, 'What shall I sow?');
    await shows(page, /^crops\.csv.*crop\nleeks/s);
    await page.getByRole('log').getByRole('link', { name: 'crops.csv' }).waitFor();
    expect(await page.getByRole('log').innerText()).not.toContain('[Attached');
    expect(suite.heard('user')[0]).toMatch(/^What shall I sow\?\n\n\[Attached: crops\.csv.*leeks$/s);

    await page.getByRole('tab', { name: 'Files' }).click();
    await shows(page, /In this chat\s+crops\.csv/);
    await shows(page, /Garden folder\s+This is private/);
    expect(await panelOf(page).innerText()).not.toContain('README');
    await press(page, 'Show');
    await press(page, 'beds');
    const saving = page.waitForEvent('download');
    await page.getByRole('link', { name: 'Download all' }).click();
    expect((await saving).suggestedFilename()).toBe('beds.json.gz');
    await page.getByRole('button', { name: /north\.csv/ }).click();
    await shows(page, /2,chard/);
    await press(page, 'Garden folder');
    await page.getByRole('button', { name: /README/ }).click();
    await panelOf(page).getByRole('heading', { name: 'Garden plans' }).waitFor();
  });
});
