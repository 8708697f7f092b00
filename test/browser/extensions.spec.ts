import { expect, it } from '@jest/globals';
import { chatSuite } from '../harness/chat-suite.js';
import { describeWith } from '../harness/index.js';
import { calls, says } from '../harness/model.js';
import type { ChatRequest } from '../harness/model/chat.dialect.js';
import { agentFile } from '../harness/owner.js';
import { postOffice } from '../harness/post-office.js';
import { accessibilityFaults, PHONE, press, say, useBrowser } from './browser.js';

const MANIFEST = `---
name: miles
version: 1.0.0
description: Converts distances.
hooks:
  - type: callable
    name: to_km
    entry: scripts/to_km.py
    description: Convert miles to kilometres.
    args_schema: { type: object, properties: { miles: { type: number } }, required: [miles] }
---
`;

const SCRIPT = `from steward_plugin import answer, read_hook

# <b>Exact</b> by definition.\u202E
answer({"km": round(read_hook().args["miles"] * 1.609344, 2)})
`;

function proposes(script: string, id?: string) {
  const files = [
    { path: 'PLUGIN.md', text: MANIFEST },
    { path: 'scripts/to_km.py', text: script },
  ];
  return calls('extensions__propose_plugin', {
    name: 'miles',
    why: 'It converts miles to kilometres.',
    files,
    id,
  });
}

const lastResult = ({ messages }: ChatRequest) => JSON.parse(messages.at(-1)!.content as string);

describeWith('chromium')('extensions in the browser', (chromium) => {
  const { visit } = useBrowser(chromium);
  const suite = chatSuite([postOffice]);

  it('goes from a wish in the chat to a call of the new tool, with no restart', async () => {
    suite.model.script(
      calls('post__read'),
      calls('extensions__guide'),
      proposes(SCRIPT.replace('2)})', '2)}')),
      (request) => proposes(SCRIPT, lastResult(request).id),
      says('It is ready for you to read.'),
    );
    const page = await visit(suite.server, '/new');
    await say(page, 'Make me a tool that converts miles to kilometres');
    await page.getByText('It is ready for you to read.').waitFor();
    expect(JSON.parse(suite.heard('tool')[2]!).faults).toMatchObject([{ file: 'scripts/to_km.py', line: 4 }]);

    const card = page.getByRole('article', { name: 'Plugin miles' });
    await card.getByText('post.read (mail)').waitFor();
    await press(card, 'Read the code');
    const dialog = page.getByRole('dialog');
    const code = await dialog.getByRole('region', { name: 'scripts/to_km.py' }).locator('pre').textContent();
    expect(code).toBe(SCRIPT.replace('\u202E', '‹U+202E›'));
    await dialog.getByRole('article', { name: 'Install miles' }).getByText('sandboxed').waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    const grant = dialog.getByRole('checkbox', { name: 'Assistant' });
    expect(await grant.isChecked()).toBe(false);
    await grant.check();
    await press(dialog, 'Apply');
    await card.getByText('Live').waitFor();
    await page.getByText('What Steward told the agent').waitFor();

    suite.model.script(calls('miles__to_km', { miles: 26.2 }), (request) =>
      says(`That is ${lastResult(request).km} km.`),
    );
    await say(page, 'How far is a marathon?');
    await press(page.getByRole('article', { name: 'miles.to_km: Needs your approval' }), 'Approve');
    await page.getByText('That is 42.16 km.').waitFor();
    expect(suite.heard('user')).toContainEqual(expect.stringContaining('It is granted to assistant.'));
  });

  it('keeps a revision from slipping in under the reader', async () => {
    const revision = (version: string) =>
      calls('extensions.propose_plugin', {
        name: 'miles',
        why: 'It rounds less.',
        files: [
          { path: 'PLUGIN.md', text: MANIFEST.replace('1.0.0', version) },
          { path: 'scripts/to_km.py', text: SCRIPT },
        ],
      });
    suite.model.script(revision('1.1.0'), says('There.'), revision('1.2.0'), says('There.'));
    const { conversationId } = await suite.owner.ask('Improve it.');
    const page = await visit(suite.server, '/');
    await page.getByRole('link', { name: 'The plugin miles is proposed' }).click();
    await page.getByText('Its grant already has miles.*').waitFor();

    await suite.owner.ask('Once more.', { conversationId });
    await page.getByText('It has changed since you opened it').waitFor();
    expect(await page.getByRole('button', { name: 'Apply' }).count()).toBe(0);
    await press(page, 'Read the new revision');
    await page.getByText('version: 1.2.0').waitFor();
    await press(page, 'Reject');
    await press(page.getByRole('dialog'), 'Reject');
    await page.getByText('The owner rejected it.').waitFor();
  });

  it('queues a task and finds a repair, on a phone', async () => {
    await suite.owner.writeAgent('cook', agentFile('cook', 'oven.*'));
    suite.model.script(calls('post__send', { to: 'the shop' }), says('A stamp costs **one** pound.'));
    const page = await visit(suite.server, '/extensions', { ...PHONE, colorScheme: 'dark' });
    await press(page, 'Check now');
    await page.getByRole('link', { name: 'The agent cook is held back' }).waitFor();
    await press(page, 'New task');
    await page.getByRole('textbox', { name: 'Task' }).fill('Find the price of a stamp');
    await press(page, 'Queue');
    const row = page.getByRole('link', { name: 'Needs your approval' });
    await row.waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await row.click();
    await press(page, 'Approve');
    await page.getByText('A stamp costs one pound.').waitFor();
  });
});
