import { expect, it } from '@jest/globals';
import { SEED_MESSAGES } from '../bench/scrolling-seed.js';
import { chatSuite } from '../harness/chat-suite.js';
import { describeWith, eventually } from '../harness/index.js';
import { held, says } from '../harness/model.js';
import { press, say, useBrowser } from './browser.js';

describeWith('chromium')('the transcript in the browser', (chromium) => {
  const suite = chatSuite([]);
  const { visit } = useBrowser(chromium);

  it('scrolls 5,000 messages with few of them drawn, and reads only the latest again at news', async () => {
    suite.model.always(says('Still here.'));
    const { conversationId: id } = await suite.owner.ask('The very first');
    await suite.server.sql(SEED_MESSAGES, [id, 5_000]);
    const [early] = await suite.server.sql(
      `select id from steward.messages where text like 'Question 301:%'`,
    );
    const page = await visit(suite.server, `/chat/${id}/${early!.id}`);
    const log = page.getByRole('log');
    const isInView = (text: string) =>
      eventually(async () => {
        const y = (await log.getByText(text).boundingBox())?.y;
        expect(y).toBeGreaterThan(50);
        expect(y).toBeLessThan(700);
      });
    await isInView('Question 301:');

    const pagesRead: string[] = [];
    page.on('request', (request) => request.url().includes('cursor=') && pagesRead.push(request.url()));
    const answered = page.waitForResponse(
      async (response) =>
        response.url().endsWith('/messages') && (await response.text()).includes('The very last'),
    );
    await suite.owner.ask('The very last', { conversationId: id });
    await answered;
    await isInView('Question 301:');
    await press(page, 'Go to the latest message');
    await isInView('The very last');
    expect(pagesRead).toEqual([]);

    await eventually(async () => {
      await log.evaluate((element) => element.scrollTo(0, 0));
      expect(await log.innerText()).toContain('The very first');
    });
    expect(await log.locator('[data-index]').count()).toBeLessThan(40);
  });

  it('keeps a streamed answer in view until the stored one has been read', async () => {
    const reply = held(says('Steady ', 'as she ', 'goes.'), { eventsFirst: 2 });
    suite.model.script(reply);
    const page = await visit(suite.server, '/new');
    const log = page.getByRole('log');
    // As when the run was last read before its first words, so that the page has them only from the stream.
    await page.route(/\/api\/conversations\/[\da-f-]+$/, async (route) => {
      const body = await (await route.fetch()).text();
      await route.fulfill({
        body: body.replaceAll(/"draft":"[^"]*"/g, '"draft":""'),
        contentType: 'application/json',
      });
    });
    await say(page, 'Hold still');
    await log.getByText('Steady').waitFor();
    const slowNetwork = Promise.withResolvers<void>();
    await page.route('**/messages', (route) => slowNetwork.promise.then(() => route.continue()));
    // The page hears that the run has ended, and drops its draft, while it has yet to read the answer.
    const [{ id }] = (await suite.server.api.get('/api/runs')).body.items;
    reply.release();
    await suite.server.api.get(`/api/runs/${id}?wait=20`).expect(200, /"done"/);
    await page.evaluate(`{
      const log = document.querySelector('[role=log]');
      const note = () => log.textContent.includes('Steady') || log.setAttribute('data-blinked', '');
      new MutationObserver(note).observe(log, { childList: true, subtree: true });
      note();
    }`);
    await press(page, 'Show the canvas and files');
    await page.getByText('In this chat', { exact: true }).waitFor();
    slowNetwork.resolve();
    await log.getByRole('status').waitFor({ state: 'detached' });
    expect(await log.getAttribute('data-blinked')).toBeNull();
    await page.unrouteAll({ behavior: 'ignoreErrors' });
  });
});
