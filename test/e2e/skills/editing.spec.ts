import { chmod, readdir, readFile, stat, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { PNG } from '../../harness/chat-suite.js';
import { runCli } from '../../harness/index.js';
import { writeFolder } from '../../harness/packages.js';
import { skillFile, skillsSuite } from './skills-suite.js';

const suite = skillsSuite();
const { owner, path } = suite;

const cli = (args: string[], stdin?: string) => runCli(['skills', ...args], { ...suite.server, stdin });
const send = (files: Record<string, string | Buffer>, more: object = {}) =>
  owner.post('/api/skills/import', {
    folder: 'soup',
    files: Object.entries(files).map(([name, bytes]) => ({
      path: name,
      base64: Buffer.from(bytes).toString('base64'),
    })),
    ...more,
  });

const PDF_FORMS = `---
name: pdf-forms
description: Fills in forms.
license: MIT
compatibility: Needs Python
metadata:
  version: "1.0"
allowed-tools: Bash(python:*) host.exec
---
Run scripts/fill.sh.
`;

it('imports a folder of skills as they are, runs and grants nothing, and follows no link out', async () => {
  const outside = await writeFolder({ 'key.txt': 'private', 'far/SKILL.md': skillFile('Far') });
  const folder = await writeFolder({
    'mes compétences/pdf-forms-main/SKILL.md': PDF_FORMS,
    'mes compétences/pdf-forms-main/scripts/fill.sh': `touch ${outside}/ran`,
    'mes compétences/pdf-forms-main/assets/logo.png': PNG,
    'mes compétences/pdf-forms-main/.env': 'KEY=1',
    'broken/SKILL.md': 'No front matter.',
    LICENSE: 'MIT',
  });
  const skill = join(folder, 'mes compétences/pdf-forms-main');
  await chmod(join(skill, 'scripts/fill.sh'), 0o755);
  await symlink(join(outside, 'key.txt'), join(skill, 'key.txt'));
  await symlink(outside, join(skill, 'more'));
  await writeFile(join(folder, '.env'), 'KEY=1');
  await symlink(join(folder, '.env'), join(skill, 'notes.md'));
  await symlink(join(folder, 'LICENSE'), join(skill, 'LICENSE'));
  await symlink(join(outside, 'far'), join(folder, 'far'));
  const { grantedTools } = await owner.get('/api/agents/assistant');

  const { status, json } = await cli(['import', folder, '--json']);
  expect(status).toBe(1);
  expect(json()).toMatchObject([
    { outcome: 'refused', problem: expect.stringContaining('broken/SKILL.md, line 1') },
    {
      outcome: 'imported',
      id: 'pdf-forms',
      warnings: [expect.stringContaining('allowed-tools has no effect')],
      leftOut: [
        '.env (hidden)',
        expect.stringMatching(/^key\.txt/),
        expect.stringMatching(/^more/),
        expect.stringMatching(/^notes\.md/),
      ],
    },
    { outcome: 'skipped', folder: 'far' },
  ]);
  expect(await readdir(path('skills'))).toEqual(['pdf-forms']);
  expect((await readdir(path('skills/pdf-forms'))).toSorted()).toEqual([
    'LICENSE',
    'SKILL.md',
    'assets',
    'scripts',
  ]);
  expect(await readFile(path('skills/pdf-forms/SKILL.md'), 'utf8')).toBe(PDF_FORMS);
  expect(await readFile(path('skills/pdf-forms/assets/logo.png'))).toEqual(PNG);
  expect((await stat(path('skills/pdf-forms/scripts/fill.sh'))).mode & 0o100).toBe(0o100);
  expect(await readdir(outside)).not.toContain('ran');
  expect((await owner.get('/api/agents/assistant')).grantedTools).toEqual(grantedTools);
  expect((await cli(['list', '--json'])).json()).toMatchObject([
    { name: 'pdf-forms', description: 'Fills in forms.' },
  ]);
});

it('replaces a different skill only when told to, and can bring the old one back', async () => {
  const old = { 'SKILL.md': skillFile('Old'), 'stock.md': 'Bones.' };
  await send(old).expect(200, /imported/);
  await send(old).expect(200, /unchanged/);
  await send({ 'SKILL.md': old['SKILL.md'] }).expect(409);
  await send({ 'SKILL.md': skillFile('New') }).expect(409);
  await send({ 'SKILL.md': skillFile('New') }, { replace: true }).expect(200, /replaced/);
  expect((await owner.post('/api/skills/soup/restore').expect(200)).body.description).toBe('Old');
});

it.each([
  [{ '../escape.md': 'x' }, 400, 'not a path inside'],
  [{ '/etc/escape': 'x' }, 400, 'not a path inside'],
  [{ 'SKILL.md/inner': 'x' }, 400, 'claim the path'],
  [{ [`${'a/'.repeat(16)}b`]: 'x' }, 413, '16 levels'],
  [{ 'SKILL.md': Buffer.from(skillFile('Wide'), 'utf16le') }, 400, 'Save it as UTF-8'],
  [{ big: Buffer.alloc(20 * 1024 * 1024) }, 413, '20 MiB'],
])('refuses import %# whole', async (files, status, why) => {
  await send({ 'SKILL.md': skillFile('Soup'), ...files }).expect(status, new RegExp(why));
  expect(await readdir(path('skills')).catch(() => [])).toEqual([]);
});

it('saves one of two edits of the same text, and none that could not be read', async () => {
  const tea = { name: 'tea', description: 'At four', body: 'Warm the pot.' };
  const { version } = (await owner.post('/api/skills', tea).expect(201)).body;
  await owner.post('/api/skills', tea).expect(409);
  const put = (source: string) => suite.server.api.put('/api/skills/tea/source').send({ source, version });
  await put('---\nname: tea\ndescription:\n---\n').expect(400, /line 3: It has no description/);

  const replies = await Promise.all([put(skillFile('One')), put(skillFile('Two'))]);
  expect(replies.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([200, 409]);
  expect((await owner.get('/api/skills/tea')).source).toBe(replies.find(({ ok }) => ok)!.body.source);
});

it('pages and searches the list', async () => {
  await suite.write({
    'skills/a.md': skillFile('Hot soup'),
    'skills/b.md': skillFile('Ice'),
    'skills/c.md': skillFile('Soup'),
  });
  const first = await owner.get('/api/skills?q=soup&limit=1');
  const second = await owner.get(`/api/skills?q=soup&limit=1&cursor=${first.next}`);
  expect([first, second]).toMatchObject([{ items: [{ id: 'a' }] }, { items: [{ id: 'c' }], next: null }]);
});

it("adds, edits, removes, restores and shows an agent's own skill from the terminal", async () => {
  const added = await cli(['add', 'tea', 'At four', '-', '--agent', 'assistant'], 'Warm the pot.');
  expect(added.stdout).toBe('Saved as agents/assistant/skills/tea/SKILL.md.\n');
  await cli(['edit', 'tea@assistant', '-'], skillFile('At five'));
  await suite.server.api.delete('/api/skills/tea').expect(404, /Did you mean tea@assistant/);
  await cli(['remove', 'tea@assistant']);
  expect((await owner.get('/api/skills')).items).toEqual([]);
  await cli(['restore', 'tea@assistant']);
  expect((await cli(['show', 'tea@assistant'])).stdout).toMatch(
    /At five[^]*Agents +assistant\n\nDo it well\./,
  );
});
