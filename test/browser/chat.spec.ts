import { beforeAll, beforeEach, expect, it } from '@jest/globals';
import { textsOf } from '../harness/chat-suite.js';
import { atEnd, describeWith, eventually, startTestServer, type TestServer } from '../harness/index.js';
import { calls, held, type ModelServer, says, startModelServer, status } from '../harness/model.js';
import { press, say, useBrowser } from './browser.js';

const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

describeWith('chromium')('chat in the browser', (chromium) => {
  const { visit } = useBrowser(chromium);
  let model: ModelServer;
  let server: TestServer;
  beforeAll(async () => {
    model = await startModelServer();
    atEnd(() => model.close());
    server = await startTestServer({ env: model.env });
  });
  beforeEach(() => model.reset());

  it('streams an answer, carries on after a reload, and answers a message sent meanwhile', async () => {
    const reply = held(says('Half a ', 'league ', 'onward.'), { eventsFirst: 2 });
    model.script(reply, says('Tennyson.'));
    const page = await visit(server, '/new');
    const log = page.getByRole('log');
    await say(page, 'Recite something');
    await log.getByText('Half a').waitFor();
    await page.reload();
    await log.getByText('Half a').waitFor();
    await say(page, 'Who wrote it?');
    await log.getByText('Waiting in line').waitFor();

    reply.release();
    await log.getByText('Tennyson.').waitFor();
    await page.getByRole('button', { name: 'Stop' }).waitFor({ state: 'hidden' });
    expect((await log.innerText()).split(/\n+/)).toEqual([
      'Recite something',
      'Half a league onward.',
      'Who wrote it?',
      'Tennyson.',
    ]);
  });

  it('loses nothing that is typed or sent while a new chat is opening', async () => {
    model.script(says('A.'), says('B.'), says('C.'));
    const page = await visit(server, '/new');
    const slowNetwork = Promise.withResolvers<void>();
    await page.route('**/api/messages', (route) => slowNetwork.promise.then(() => route.continue()));
    await say(page, 'First');
    await say(page, 'Second');
    await page.keyboard.type('Do no');
    slowNetwork.resolve();
    await page.getByRole('log').getByText('B.').waitFor();
    await page.keyboard.type('t delete it\n');
    await page.getByRole('log').getByText('C.').waitFor();
    expect(textsOf(model, 'user')).toEqual(['First', 'Second', 'Do not delete it']);
  });

  it('stops a run, and says why another failed', async () => {
    const reply = held(says('Never sent.'));
    model.script(reply, status(400, 'The model is retired.'));
    const page = await visit(server, '/new');
    await say(page, 'Take your time');
    await reply.reached;
    await press(page, 'Stop');
    await page
      .getByRole('log')
      .getByText(/stopped/i)
      .waitFor();
    await page.getByRole('textbox', { name: 'Message' }).fill('Again');
    await page.keyboard.press('Enter');
    await page.getByRole('log').getByText('The model is retired').waitFor();
    expect(model.requests).toHaveLength(2);
  });

  it('shows tool steps, and the same run in Activity', async () => {
    model.script(calls('memory__note', { text: 'The boiler code is 4417' }), says('Noted.'));
    const page = await visit(server, '/new');
    await say(page, 'Remember the boiler code');
    await page.getByRole('log').getByText('Noted.').waitFor();
    await page.getByRole('button', { name: /Succeeded memory\.note The boiler code is 4417/ }).click();
    await page.getByText(/^Result/).waitFor();

    await page.getByRole('link', { name: 'Activity' }).click();
    await page
      .getByRole('main')
      .getByRole('link', { name: /Remember the boiler code/ })
      .click();
    await page.getByText('Step 2').waitFor();
    expect(await page.getByRole('main').innerText()).toMatch(
      /Step 1.*scripted.*memory\.note.*Step 2.*Noted\./s,
    );
  });

  it('sends an image, and refuses a file that is not one', async () => {
    model.script(says('A green dot.'));
    const page = await visit(server, '/new');
    const picker = page.locator('input[type=file]');
    await picker.setInputFiles({ name: 'fake.png', mimeType: 'image/png', buffer: Buffer.from('<svg/>') });
    await page.getByRole('alert').getByText(/PNG/).waitFor();
    await picker.setInputFiles({
      name: 'dot.png',
      mimeType: 'image/png',
      buffer: Buffer.from(PIXEL, 'base64'),
    });
    await page.getByAltText('An image to send').waitFor();
    await page.reload();
    await say(page, 'What is this?');
    await page.getByText('A green dot.').waitFor();
    await page.getByAltText('An image you attached').waitFor();
    expect(JSON.stringify(model.requests)).toContain(PIXEL);
  });

  it('gives back a message that the server refuses', async () => {
    const page = await visit(server, '/new');
    const text = 'long '.repeat(41_000);
    await say(page, text);
    await page
      .getByRole('alert')
      .getByText(/200,?000/)
      .waitFor();
    expect(await page.getByRole('textbox', { name: 'Message' }).inputValue()).toBe(text);
  });

  it('finds, renames and deletes a chat', async () => {
    model.script(says('Try the crème brûlée.'));
    const { body } = await server.api
      .post('/api/messages')
      .send({ agentId: 'assistant', text: 'Dessert ideas' });
    await server.api.get(`/api/runs/${body.runId}?wait=20`).expect(200, /"done"/);
    const page = await visit(server, '/new');
    // The message box takes the focus as it appears.
    await page.getByRole('textbox', { name: 'Message' }).waitFor();
    await page.getByLabel('Search chats').fill('creme');
    await page.getByRole('link', { name: /crème brûlée/ }).click();
    await press(page, 'Rename chat');
    await page.getByRole('textbox', { name: 'Title' }).fill('Puddings');
    await press(page, 'Rename');
    await page.getByRole('heading', { name: 'Puddings' }).waitFor();
    await press(page, 'Delete chat');
    await press(page, 'Delete');
    await page.getByText('No message has those words.').waitFor();
    await server.api.get(`/api/conversations/${body.conversationId}`).expect(404);
  });

  it('opens a search result at its message, however far back', async () => {
    model.always(says('Yes.'));
    let conversationId: string | undefined;
    for (const text of ['The marmalade recipe', ...Array<string>(30).fill('And then?')]) {
      const { body } = await server.api
        .post('/api/messages')
        .send({ agentId: 'assistant', text, conversationId });
      await server.api.get(`/api/runs/${body.runId}?wait=20`).expect(200, /"done"/);
      conversationId = body.conversationId;
    }
    const page = await visit(server, '/new');
    // The message box takes the focus as it appears.
    await page.getByRole('textbox', { name: 'Message' }).waitFor();
    await page.getByLabel('Search chats').fill('marmalade');
    await page.getByText('Recent').waitFor({ state: 'hidden' });
    await page.getByRole('link', { name: /marmalade/ }).click();
    const found = page.getByRole('log').getByText('The marmalade recipe');
    await eventually(async () => expect((await found.boundingBox())?.y).toBeGreaterThan(0));
  });

  it('lays out lists, tables, code and links', async () => {
    model.script(
      says(
        '3. *one*\n4. `two`\n\n| Day | Dish |\n|---|---|\n| Mon | Soup &amp; bread |\n\n```sh\nls <dir>\n```\n\n[Menu](https://example.test/a)',
      ),
    );
    const page = await visit(server, '/new');
    const log = page.getByRole('log');
    await say(page, 'Plan the week');
    await log.getByRole('link', { name: 'Menu' }).waitFor();
    await page.getByRole('button', { name: 'Stop' }).waitFor({ state: 'hidden' });
    expect(await log.locator('ol[start="3"]').innerHTML()).toBe(
      '<li><em>one</em></li><li><code>two</code></li>',
    );
    expect(await log.getByRole('cell').allInnerTexts()).toEqual(['Mon', 'Soup & bread']);
    expect(await log.locator('pre').textContent()).toBe('ls <dir>\n');
  });

  it('keeps hostile Markdown as text, and loads nothing that it names', async () => {
    const outside = `${model.url}/outside`;
    const hostile = [
      `<script>document.title = 'ran'</script>`,
      `<img src="/x" onerror="document.title = 'ran'"><iframe src="/"></iframe>`,
      `![pixel](${outside}?secret=1) ![own](/api/profile)`,
      `[script](javascript:document.title='ran') [data](data:text/html,hi) [route](#/settings)`,
    ];
    model.script(
      says(hostile.join('\n\n')),
      says(`${'>'.repeat(8_000)} deep`),
      says('*a '.repeat(6_000), 'a* '.repeat(6_000), 'end'),
    );
    const page = await visit(server, '/new');
    const log = page.getByRole('log');
    await say(page, '<b>Show me</b>');
    await log.getByText('Image: pixel').waitFor();
    // That may have been the draft, which the stored answer is about to replace.
    await log.getByRole('status').waitFor({ state: 'detached' });
    await log.getByText('Image: pixel').waitFor();

    expect(await log.innerText()).toContain(hostile[0]);
    expect(await log.locator('script, img, iframe, b').count()).toBe(0);
    expect(await log.getByRole('link').allInnerTexts()).toEqual(['Image: pixel']);
    expect(await page.title()).toBe('Steward');
    expect(model.headers).toHaveLength(1);

    await say(page, 'Deeper');
    await log.getByText(/> deep$/).waitFor();
    await say(page, 'With feeling');
    await log.getByText(/a\* end$/).waitFor();
  });
});
