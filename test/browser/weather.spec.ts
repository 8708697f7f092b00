import { beforeAll, expect, it } from '@jest/globals';
import { chatSuite } from '../harness/chat-suite.js';
import { describeWith } from '../harness/index.js';
import { calls, says } from '../harness/model.js';
import { startOpenMeteo } from '../harness/open-meteo.js';
import { agentFile } from '../harness/owner.js';
import { accessibilityFaults, press, say, useBrowser } from './browser.js';

const FIRST_LOAD_BYTES = 300_000;

describeWith('chromium')('the weather plugin', (chromium) => {
  const { visit } = useBrowser(chromium);
  const suite = chatSuite();
  let service: Awaited<ReturnType<typeof startOpenMeteo>>;

  beforeAll(async () => {
    service = await startOpenMeteo(() => suite.clock.now());
  });

  it('goes from Browse to a forecast', async () => {
    const page = await visit(suite.server, '/settings/plugins');
    await press(page, 'Read it: weather');
    await page.getByRole('article').getByText('rounded to about a kilometre').waitFor();
    await press(page, 'Approve and install');
    const setUp = page.getByRole('dialog').getByRole('link', { name: 'Set it up' });
    await setUp.waitFor();
    await service.adopt(suite.server);
    await setUp.click();

    for (const town of ['Porto', 'Évora']) {
      await page.getByRole('textbox', { name: 'Town' }).fill(town);
      await press(page, 'Add town');
      await page.getByText(`Added ${town}, Portugal.`).waitFor();
    }
    await page.getByRole('combobox', { name: 'Units' }).selectOption('imperial');
    await press(page, 'Save');
    await page.getByText('Saved.').waitFor();

    await page.getByRole('navigation').getByRole('link', { name: 'Weather' }).click();
    await page.getByText(/^Porto: /).waitFor();
    await page.getByRole('main').getByText('Évora', { exact: true }).click();
    await page.getByText(/^Évora: /).waitFor();
    await page.getByRole('button', { name: /68° \/ 46°.*80% rain/ }).click();
    await page.getByRole('tab', { name: 'Chance of rain' }).click();
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  it('is on Home, all of which arrives in under 300 KB of gzip', async () => {
    const page = await visit(suite.server, '/');
    const session = await page.context().newCDPSession(page);
    await session.send('Network.enable');
    await session.send('Network.setCacheDisabled', { cacheDisabled: true });
    await session.send('Network.setExtraHTTPHeaders', { headers: { 'Accept-Encoding': 'gzip' } });
    await page.reload();
    await page.getByText('66° / 48°').waitFor();
    await page.getByText("The morning's weather").waitFor();
    const bytes = await page.evaluate(async () => {
      await document.fonts.ready;
      const fetched = performance.getEntries().filter((entry) => entry instanceof PerformanceResourceTiming);
      return fetched.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0);
    });
    expect(bytes).toBeGreaterThan(FIRST_LOAD_BYTES / 3);
    expect(bytes).toBeLessThan(FIRST_LOAD_BYTES);
  });

  it('draws the hours as a chart beside the chat', async () => {
    await suite.owner.writeAgent('walker', agentFile('walker', 'weather.*'));
    suite.model.script(calls('weather__hours', {}), says('Go at three.'));
    const page = await visit(suite.server, '/new/walker');
    await say(page, 'When should I walk?');
    await page.getByText('Go at three.').waitFor();
    await page.getByText('°F in Porto, Portugal').first().waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
  });
});
