import { expect, it } from '@jest/globals';
import { chatSuite } from '../harness/chat-suite.js';
import { describeWith } from '../harness/index.js';
import { says } from '../harness/model.js';
import { agentFile } from '../harness/owner.js';
import { loadWithZod } from '../harness/showroom.js';
import { accessibilityFaults, press, useBrowser } from './browser.js';

describeWith('chromium')('the command palette', (chromium) => {
  const { visit } = useBrowser(chromium);
  const suite = chatSuite();

  it('reaches pages, agents, chats and messages from the keyboard', async () => {
    await loadWithZod(suite.server, 'pantry');
    await suite.owner.writeAgent('cook', agentFile('cook', ''));
    suite.model.script(says('Use cardamom.'));
    const { conversationId } = await suite.owner.ask('<b>Crème</b> brûlée');
    const page = await visit(suite.server, '/new');
    const palette = page.getByRole('dialog', { name: 'Go to' });

    async function goTo(typed: string, option: string, keys: string[] = []) {
      await page.keyboard.press('Control+k');
      await palette.getByRole('combobox').fill(typed);
      await palette.getByRole('option', { name: option }).first().waitFor();
      for (const key of [...keys, 'Enter']) await page.keyboard.press(key);
      await palette.waitFor({ state: 'hidden' });
      return new URL(page.url()).hash;
    }

    await page.getByRole('textbox', { name: 'Message' }).focus();
    expect(await goTo('pantry jar', 'Jars')).toBe('#/p/pantry/jars');
    expect(await goTo('settings pr', 'Settings: Profile', ['ArrowDown'])).toBe('#/settings/profile');
    expect(await goTo('cook', 'Chat with cook')).toBe('#/new/cook');
    expect(await goTo('creme', '<b>Crème</b> brûlée')).toBe(`#/chat/${conversationId}`);
    expect(await goTo('cardamom', 'Use cardamom.')).toMatch(`#/chat/${conversationId}/`);

    await press(page, 'Go to…');
    await palette.getByRole('option', { name: 'Home' }).waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await palette.getByRole('combobox').fill('zzz');
    await palette.getByText('Nothing has those words.').waitFor();
    await page.keyboard.press('Escape');
    await palette.waitFor({ state: 'hidden' });
  });
});
