import { beforeAll, expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import { atEnd, describeWith, startTestServer, type TestServer } from '../harness/index.js';
import { calls, says, startModelServer, together } from '../harness/model.js';
import { connectBot, startBotApi } from '../harness/telegram.js';
import { accessibilityFaults, PHONE, press, useBrowser } from './browser.js';

const LONG = 'unbroken'.repeat(30);
const WIDE_ANSWER = `${LONG}\n\n\`\`\`\n${LONG}\n\`\`\`\n\n| a | b |\n|---|---|\n| ${LONG} | 2 |`;

/** Code and tables scroll inside themselves. Nothing else may pass the right edge. */
function overflowing(page: Page) {
  return page.locator('main *:not(pre *, table *)').evaluateAll((elements) =>
    elements
      .filter((element) => getComputedStyle(element).display !== 'inline')
      .filter((element) => element.getBoundingClientRect().right > 391)
      .map((element) => element.outerHTML.slice(0, 120)),
  );
}

describeWith('chromium')('every screen', (chromium) => {
  const { visit } = useBrowser(chromium);
  let server: TestServer;
  /** Each route, and a text that shows it has loaded. */
  let screens: Record<string, string>;

  beforeAll(async () => {
    const model = await startModelServer();
    atEnd(() => model.close());
    server = await startTestServer({ env: model.env });
    model.script(
      together(says(WIDE_ANSWER), calls('memory__note', { text: LONG })),
      calls('host__exec', { command: `echo ${LONG}` }),
    );
    const { body } = await server.api.post('/api/messages').send({ agentId: 'assistant', text: LONG });
    await server.api.get(`/api/runs/${body.runId}?wait=20`).expect(200, /awaiting-approval/);
    await server.api
      .post('/api/missions')
      .send({ name: 'unbroken'.repeat(8), cron: '0 3 29 2 *', prompt: LONG })
      .expect(201);
    const [mission] = (await server.api.get('/api/missions')).body.items;
    await connectBot(server, await startBotApi()).expect(200);
    screens = {
      '/': 'Needs you',
      '/new': 'What can I do for you?',
      [`/chat/${body.conversationId}`]: 'Needs your approval',
      '/agents': 'Edit',
      '/settings/plugins': 'built-in',
      '/approvals': 'Open chat',
      '/agents/assistant': 'memory.recall',
      '/activity': '2 steps',
      [`/activity/${body.runId}`]: 'Step 2',
      '/missions': 'At 03:00',
      [`/missions/${mission.id}`]: LONG,
      '/reminders': 'Nothing is pending',
      '/settings/telegram': 'Pair my account',
      '/memory': 'Private note',
      '/files': 'No files yet',
      '/settings/proposals': 'Nothing is waiting',
      '/settings/accounts': 'set by STEWARD_MODEL_URL',
      '/settings/spend': 'Daily caps',
      '/settings/profile': 'Time zone',
      '/settings/access': 'API tokens',
    };
  });

  async function faultsOnEachScreen(page: Page, check: (page: Page) => Promise<string[]>) {
    const faults = [];
    for (const [route, text] of Object.entries(screens)) {
      await page.goto(`${server.url}/#${route}`);
      await page.getByRole('main').getByText(text).first().waitFor();
      faults.push(...(await check(page)).map((fault) => `${route}: ${fault}`));
    }
    return faults;
  }

  it('fits a phone, where the menu leads to it', async () => {
    const page = await visit(server, '/', PHONE);
    await press(page, 'Menu');
    await page.getByRole('link', { name: 'Memory' }).click();
    await press(page, 'Correct');
    await press(page, 'Close');
    expect(await faultsOnEachScreen(page, overflowing)).toEqual([]);
  });

  it.each(['light', 'dark'] as const)(
    "passes axe's WCAG AA rules in the %s theme",
    async (colorScheme) => {
      const page = await visit(server, '/', { colorScheme });
      expect(await page.locator('html').getAttribute('data-mantine-color-scheme')).toBe(colorScheme);
      expect(await faultsOnEachScreen(page, accessibilityFaults)).toEqual([]);
    },
    120_000,
  );
});
