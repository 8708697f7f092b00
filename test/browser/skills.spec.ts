import { readdir, readFile, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { skillFile, skillsSuite } from '../e2e/skills/skills-suite.js';
import { describeWith } from '../harness/index.js';
import { writeFolder } from '../harness/packages.js';
import { accessibilityFaults, PHONE, press, useBrowser } from './browser.js';

describeWith('chromium')('skills in the dashboard', (chromium) => {
  const { visit } = useBrowser(chromium);
  const suite = skillsSuite();

  it('creates a skill, keeps an edit through a conflict and a reload, deletes it and undoes that', async () => {
    const page = await visit(suite.server, '/new-skill');
    await page.getByLabel('Name').fill('Plant care');
    await page.getByLabel('When to use it').fill('Watering: twice a week');
    await page.getByLabel('Procedure').fill('Check the <b>soil</b>.');
    await press(page, 'Create skill');
    await page.getByRole('link', { name: /Assistant.*Has it/ }).waitFor();
    await page.getByText('Check the <b>soil</b>.').waitFor();

    await press(page, 'Edit');
    await page.getByLabel('The skill’s file').fill(skillFile('Mine'));
    await suite.write({ 'skills/plant-care/SKILL.md': skillFile('Theirs') });
    await press(page, 'Save');
    await page.getByText('description: Theirs').waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.reload();
    await press(page, 'Replace it with mine');
    await press(page, 'Delete');
    await press(page.getByRole('dialog'), 'Delete');
    await page.getByText('No skills yet').waitFor();
    await press(page, 'Undo');
    await page.getByRole('link', { name: /plant-care/ }).waitFor();
    expect(await readFile(suite.path('skills/plant-care/SKILL.md'), 'utf8')).toBe(skillFile('Mine'));
  });

  it('imports a folder, and shows a broken skill and a proposed one', async () => {
    await suite.write({ 'skills/tea/SKILL.md': '# No settings' });
    const folder = await writeFolder({
      'soup/SKILL.md': skillFile('For cold days'),
      'soup/examples/SKILL.md': 'An example.',
      'soup/.env': 'KEY=1',
      'tea/SKILL.md': skillFile('At four'),
    });
    const outside = await writeFolder({ 'key.txt': 'private' });
    await symlink(join(outside, 'key.txt'), join(folder, 'soup/key.txt'));
    await symlink(outside, join(folder, 'soup/more'));
    const page = await visit(suite.server, '/skills', PHONE);
    await page.getByText('skills/tea/SKILL.md, line 1').waitFor();
    await press(page, 'Import');
    await page.getByLabel('Folder to import').setInputFiles(folder);
    await press(page, 'Replace');
    await page.getByText('replaced', { exact: true }).waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    expect((await readdir(suite.path('skills/soup'))).toSorted()).toEqual(['SKILL.md', 'examples']);
    await page.keyboard.press('Escape');

    const bread = { name: 'bread', description: 'On Sundays', body: 'Knead.', why: 'You bake.' };
    await suite.resultOf('learning__propose_skill', bread);
    await page.getByRole('link', { name: 'Read and decide' }).click();
    await page.getByText('Create the skill bread of the agent assistant.').waitFor();
    await page.getByText('Knead.').waitFor();
  });
});
