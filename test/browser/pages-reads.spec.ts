import { beforeAll, expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import { describeWith, eventually, runCli, startTestServer, type TestServer } from '../harness/index.js';
import { logbook } from '../harness/logbook.js';
import { writeFolder } from '../harness/packages.js';
import { loadShowroom } from '../harness/showroom.js';
import { accessibilityFaults, PHONE, press, useBrowser } from './browser.js';

/** Each route, and a text that shows it has loaded. */
const PAGES = {
  '/p/showroom/overview': 'Trays sold',
  '/p/showroom/orders': 'Ines Duarte',
  '/p/showroom/letters/lemon': 'Your reply',
  '/p/showroom/stock?name=fig': 'Fig 4',
  '/p/showroom/diary': '7:00',
  '/p/showroom/sky': '04:00',
  '/settings/p.showroom.shop': 'Shop name',
  '/p/showroom/reading': 'Clay pots',
  '/p/showroom/reading?story=peat': 'How it unfolded',
};

/** Tables and strips scroll inside themselves. Nothing else may pass the right edge. */
function overflowing(page: Page) {
  const scrolled = 'table *, table, [data-layout=strip] *, [role=tabpanel]:has(> [style*="--count"]) *';
  return page
    .locator(`:is(main, [role=dialog]) *:not(${scrolled})`)
    .evaluateAll((elements) =>
      elements
        .filter((element) => element.getBoundingClientRect().right > 391)
        .map((element) => element.outerHTML.slice(0, 120)),
    );
}

/** The queries that the page asks from now on. */
function queriesOf(page: Page) {
  const asked: string[] = [];
  page.on('request', (request) => asked.push(...request.url().split('/api/pages/showroom/').slice(1)));
  return asked;
}

const sees = (page: Pick<Page, 'getByText'>, text: string) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();
const openTab = (page: Page, name: string) => page.getByRole('tab', { name, exact: true }).click();

describeWith('chromium')("reading a plugin's pages", (chromium) => {
  const { visit } = useBrowser(chromium);
  let server: TestServer;
  const go = (page: Page, route: string) => page.goto(`${server.url}/#${route}`);

  beforeAll(async () => {
    server = await startTestServer({ env: { STEWARD_TZ: 'America/New_York' } });
    await loadShowroom(server);
    await server.api.post('/api/pages/showroom/act').send({ tool: 'showroom.print_prices' }).expect(200);
  });

  it('draws figures, asks only for what is in view, polls, and links only where it may', async () => {
    const page = await visit(server, '/files');
    const asked = queriesOf(page);
    await go(page, '/p/showroom/overview');
    for (const text of ['€5,730.50', 'Mar 14, 2026', '29%', '12.0 MB of 48.0 MB · 25%', 'prices.csv'])
      await sees(page, text);
    await page.locator('.recharts-reference-line line').waitFor({ state: 'attached' });
    expect(await page.locator('.recharts-line-dots > *').count()).toBe(7);
    expect(asked.filter((query) => /bank|last_year/.test(query))).toEqual([]);

    await press(page, 'Show');
    await sees(page, '€18,250.75');
    await press(page, 'Hide');
    await page.getByText('€18,250.75').waitFor({ state: 'detached' });
    await openTab(page, 'Last year');
    await sees(page, "Last year's books are with the accountant.");

    // No event tells of this change.
    await server.sql(`insert into showroom.page_facts values ('fetched', '${48 * 1024 ** 2}')`);
    await sees(page, 'The catalogue is here.');

    const links = await page
      .getByRole('main')
      .getByRole('link')
      .evaluateAll((anchors) =>
        Object.fromEntries(
          anchors.map((a) => [
            a.textContent,
            ['href', 'target', 'rel'].flatMap((name) => a.getAttribute(name) ?? []).join(' '),
          ]),
        ),
      );
    expect(links).toMatchObject({
      Supplier: 'https://seeds.example/spring _blank noopener noreferrer',
      'Price list': expect.stringMatching(/^\/api\/files\//),
      'Shop settings': expect.stringMatching(/^#\/settings\/p\.showroom/),
      'Proposed rules': '#/settings/proposals/showroom',
      'Ask the assistant': '#/new/assistant?latest',
    });
    expect(links).not.toHaveProperty(['Unsafe link']);
  });

  it('feeds a pick and a chosen tile to the queries that wait for them', async () => {
    const page = await visit(server, '/files');
    const asked = queriesOf(page);
    await go(page, '/p/showroom/sky');
    await sees(page, '04:00');
    expect(new Set(asked.filter((query) => /now|days|hours/.test(query)))).toEqual(
      new Set(['sky_now?site=nursery', 'sky_days?site=nursery', 'sky_hours?site=nursery&day=Today']),
    );

    await page.getByText('Orchard').click();
    await sees(page, 'Steady rain');
    await page.getByRole('button', { name: /^Thu/ }).press('Enter');
    await page.getByRole('button', { name: /^04:00 9°/ }).click();
    expect(page.url()).toMatch(/sky\?site=orchard&day=Thu$/);
    await openTab(page, 'Rain');
    await page.locator('text[font-weight="700"]', { hasText: '11%' }).waitFor();
  });

  it('searches, keeps the search in the address, and draws a part of 2,000 rows', async () => {
    const page = await visit(server, '/p/showroom/stock', { timezoneId: 'Asia/Tokyo' });
    await page.getByRole('cell', { name: 'Jan 12, 2026', exact: true }).waitFor();
    await sees(page, 'Feb 20, 2026 at 9:00 AM');
    await page.getByLabel('Plant').fill('fig');
    await page.getByLabel('Where').selectOption('Glasshouse');
    await press(page, 'Search');
    await sees(page, '200 results · The first four are shown');
    await page.getByRole('link', { name: 'Fig 9', exact: true }).click();

    await sees(page, '<img src=x onerror=alert(1)>');
    await sees(page, '<b>40 tulips</b>');
    await sees(page, 'Mar 2, 2026 at 3:15 AM');
    expect(await page.getByText(/No key|Taken key|The Old Mill/).count()).toBe(0);
    await eventually(async () => {
      const logo = page.getByRole('img', { name: 'Ines Duarte' });
      expect(await logo.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
    });
    await press(page, 'Delivered (1)');
    await sees(page, 'The Old Mill');

    await page.goBack();
    await sees(page, '200 results');
    await press(page, 'Clear');
    await openTab(page, 'Quick look');
    await sees(page, '2,000 results');
    await page.getByLabel('Plant').fill('cactus');
    await sees(page, 'No pot has that name.');

    await openTab(page, 'Pots');
    await page.getByLabel('Select all').check();
    await sees(page, 'Print 2000 labels');
    await eventually(async () => {
      await page
        .getByRole('group', { name: 'Every pot' })
        .evaluate((list) => list.scrollTo(0, list.scrollHeight));
      expect(await page.getByText('Thyme 2000').count()).toBe(1);
    });
    expect(await page.getByRole('listitem').count()).toBeLessThan(50);

    await openTab(page, 'All at once');
    await sees(page, 'Under glass');
    await eventually(async () =>
      expect(await page.getByText('more not shown').allInnerTexts()).toEqual(
        ['1,800', '1,800', '1,900'].map((count) => `${count} more not shown.`),
      ),
    );
  });

  it("shows a calendar in the owner's zone and format, across a change of the clocks", async () => {
    const page = await visit(server, '/files', { timezoneId: 'Asia/Tokyo' });
    await page.clock.setFixedTime('2026-03-08T02:00Z');
    const asked = queriesOf(page);
    await go(page, '/p/showroom/diary');
    await page.getByRole('group', { name: 'Mar 7, 2026', exact: true }).getByText('Market 7:00 AM').waitFor();
    await press(page, 'Later');
    await page.getByRole('group', { name: 'Mar 14, 2026', exact: true }).getByText('Market 8:00 AM').click();
    await sees(page, 'Town square · Nursery');
    await page.getByText('Month', { exact: true }).click();
    await press(page, 'Mar 25, 2026, 2 events');
    await sees(page, 'The yard · Nursery');
    await page.getByText('List', { exact: true }).click();
    await page.getByRole('group', { name: 'Apr 7, 2026' }).waitFor();
    expect([...new Set(asked)]).toEqual([
      'diary?from=2026-03-01&to=2026-03-08',
      'diary?from=2026-03-08&to=2026-03-15',
      'diary?from=2026-03-01&to=2026-04-05',
      'diary?from=2026-03-25&to=2026-04-08',
    ]);
  });

  it('fits a phone, where an item takes the place of its list', async () => {
    const page = await visit(server, '/p/showroom/letters', PHONE);
    await page.getByRole('link', { name: 'Seed & Twine' }).click();
    await sees(page, 'Until Friday');
    expect(await page.getByText('Marta Silva').isVisible()).toBe(false);
    await press(page, 'What they bought');
    await press(page, 'Citrus feed');
    await sees(page, 'R-102');
    await page.goBack();
    await page.getByRole('link', { name: 'Marta Silva' }).click();
    await press(page, 'Back');
    await sees(page, 'Vale Primary School');
    await go(page, '/settings');
    await page.getByLabel('Part of Settings').selectOption('Nursery shop');
    await sees(page, 'Shop name');

    for (const [route, text] of Object.entries(PAGES)) {
      await go(page, route);
      await sees(page, text);
      await eventually(async () =>
        expect({ route, past: await overflowing(page) }).toEqual({ route, past: [] }),
      );
    }
  });

  it("passes axe's WCAG AA rules in both themes", async () => {
    const page = await visit(server, '/files');
    const faults = [];
    for (const [route, text] of Object.entries(PAGES)) {
      await go(page, route);
      await sees(page, text);
      for (const colorScheme of ['dark', 'light'] as const) {
        await page.emulateMedia({ colorScheme });
        await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor();
        // A colour that is still fading in has no contrast to judge.
        await page.evaluate(() =>
          document
            .getAnimations()
            .filter((each) => each instanceof CSSTransition)
            .forEach((fade) => fade.finish()),
        );
        faults.push(
          ...(await accessibilityFaults(page)).map((fault) => `${route}, ${colorScheme}: ${fault}`),
        );
      }
    }
    expect(faults).toEqual([]);
  }, 120_000);

  it('says what is wrong with a part, an item, a page or a plugin, and draws the rest', async () => {
    const page = await visit(server, '/files');
    await page.route('**/series-panel-*.js', (route) => route.abort());
    await go(page, '/p/showroom/sky');
    await sees(page, 'This part of the page (series-panel) could not be drawn.');
    await sees(page, 'Sunny spells');
    await go(page, '/p/showroom/letters/lost');
    await sees(page, 'No letter has that id.');
    // A read that is left unanswered ends with its page.
    await page.route('**/benches', () => undefined);
    await Promise.all([page.waitForRequest('**/benches'), go(page, '/p/showroom/stock')]);
    await Promise.all([
      page.waitForEvent('requestfailed', (request) => request.url().endsWith('/benches')),
      go(page, '/p/showroom/lost'),
    ]);
    await sees(page, 'The showroom plugin has no page at this address.');
    await go(page, '/settings/p.lost');
    await sees(page, 'No plugin called lost is installed.');

    const pages = [
      { id: 'log', title: 'Log', place: 'rail', body: [{ kind: 'notice', text: 'High at six.' }] },
    ];
    const spec = await writeFolder(logbook('tide', { manifest: { pages } }));
    const { status } = await runCli(['plugins', 'install', spec, '--yes'], server);
    expect(status).toBe(0);
    await go(page, '/p/tide/log');
    await sees(page, 'High at six.');
    await server.api.post('/api/plugins/tide/disable').expect(200);
    await sees(page, 'The tide plugin is disabled');
  });
});
