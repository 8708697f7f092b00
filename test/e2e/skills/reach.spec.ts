import { readFile, symlink } from 'node:fs/promises';
import { describe, expect, it } from '@jest/globals';
import { PluginSkills } from '#libs/skills';
import { calls, says } from '../../harness/model.js';
import { agentFile } from '../../harness/owner.js';
import { skillFile, skillsSuite } from './skills-suite.js';

const suite = skillsSuite();
const { owner, write, indexOf, resultOf, path } = suite;

const load = (args: object, agentId?: string) => resultOf('skills__load', args, agentId);
const cook = (tools: string, more?: string) => owner.writeAgent('cook', agentFile('cook', tools, more));
const problemOf = async (id: string) => (await owner.get(`/api/agents/${id}`)).problem;
const lastRequest = () => JSON.stringify(suite.model.requests.at(-1));

describe('what an agent has', () => {
  it('is nothing at first, and then a skill without a restart, as its description alone', async () => {
    await indexOf('assistant');
    expect(lastRequest()).not.toMatch(/skills.+load|accept_plugin/);

    await write({ 'skills/soup/SKILL.md': skillFile('For cold days', '', 'Simmer.') });
    expect(await indexOf('assistant')).toEqual(['soup']);
    expect(lastRequest()).toMatch(/For cold days.*skills__load/);
    expect(lastRequest()).not.toContain('Simmer.');
  });

  it('follows the agents of a shared skill and the skills of the agent, and always includes its own', async () => {
    await cook('');
    await write({
      'skills/soup/SKILL.md': skillFile('For all'),
      'skills/knives/SKILL.md': skillFile('For one', 'agents: [cook]'),
      'agents/cook/skills/bread.md': skillFile('Its own'),
    });
    expect(await indexOf('assistant')).toEqual(['soup']);
    expect(await indexOf('cook')).toEqual(['bread', 'knives', 'soup']);
    expect(await load({ name: 'bread@cook' })).toContain('You have no skill bread@cook. Yours are: soup.');

    await suite.server.api
      .patch('/api/agents/cook')
      .send({ skills: ['knives'] })
      .expect(200);
    expect(await indexOf('cook')).toEqual(['bread', 'knives']);
    await cook('', 'skills: [knives, "*"]');
    expect(await indexOf('cook')).toEqual(['bread', 'knives', 'soup']);
    await write({ 'agents/cook/skills/knives/SKILL.md': skillFile('Mine', '', 'My way.') });
    expect(await load({ name: 'knives' }, 'cook')).toBe('My way.');
  });

  it('loads a body with the index of its references, or one of them, and nothing outside the folder', async () => {
    await write({
      'skills/soup/SKILL.md': skillFile('For cold days', '', 'Simmer.'),
      'skills/soup/references/stock.md': 'Bones and water.',
      'skills/soup/.env': 'KEY=1',
      'private.txt': 'Not for agents.',
    });
    await symlink(path('private.txt'), path('skills/soup/link.txt'));
    expect(await load({ name: 'soup' })).toMatch(
      /^Simmer\.\n\n---\nReferences.*\n- references\/stock\.md\nThese/,
    );
    expect(await load({ name: 'soup', reference: 'stock' })).toBe('Bones and water.');
    for (const reference of ['../../private.txt', 'link.txt', '.env']) {
      expect(await load({ name: 'soup', reference })).toContain('has no reference');
    }
  });

  it("takes a plugin's skill by either spelling, and holds back only the agent that lacks its tools", async () => {
    const rates = { name: 'rates', title: 'Rates', description: 'By weight', body: 'Four cents a gram.' };
    const franking = {
      ...rates,
      name: 'franking',
      body: 'Weigh it.',
      tools: ['post.stamp'],
      references: [rates],
    };
    const undo = suite.server.app.get(PluginSkills).register('post', [franking]);
    await cook('post.stamp');
    expect([await indexOf('assistant'), await indexOf('cook')]).toEqual([['post::franking'], []]);

    for (const spelling of ['post::franking', 'post.franking']) {
      await cook('post.stamp', `skills: [${spelling}]`);
      expect(await load({ name: spelling }, 'cook')).toMatch(/^Weigh it\.[^]*- rates: Rates\. By weight$/);
    }
    expect(await load({ name: 'post::franking', reference: 'rates' }, 'cook')).toBe(rates.body);
    await suite.server.api.delete('/api/skills/post::franking').expect(409, /changes only with it/);

    await cook('post.read', 'skills: [post::franking]');
    expect(await problemOf('cook')).toContain('Its skill post::franking needs post.stamp.');
    await owner.post('/api/messages', { agentId: 'cook', text: 'Hello' }).expect(409, /needs post\.stamp/);
    expect(await problemOf('assistant')).toBeNull();

    undo();
    expect(await problemOf('cook')).toContain('There is no skill post::franking.');
    await cook('post.read', 'skills: [post::franking?]');
    expect(await problemOf('cook')).toBeNull();
  });

  it('loads a file with a byte-order mark and an unquoted colon, and lists one that it cannot read', async () => {
    await write({
      'skills/plant-care/SKILL.md':
        '\uFEFF---\r\nname: plant-care\r\ndescription: Watering rule: twice a week\r\n---\r\nCheck the soil.\r\n',
      'skills/broken/SKILL.md': '---\nname: broken\ndescription: "Never closed\n---\nText.',
    });
    const problem = 'skills/broken/SKILL.md, line 3: The description opens with " and has no closing ".';
    expect((await owner.get('/api/skills')).items).toMatchObject([
      { name: 'broken', problem },
      {
        name: 'plant-care',
        description: 'Watering rule: twice a week',
        problem: null,
        warnings: [expect.stringMatching(/SKILL\.md, line 3: .* unquoted colon/)],
      },
    ]);
    expect(await load({ name: 'plant-care' })).toBe('Check the soil.');
    expect((await owner.get('/api/home/chores')).chores).toMatchObject([{ kind: 'skill', detail: problem }]);
  });
});

describe('a skill that an agent writes', () => {
  const tea = { name: 'tea', description: 'When: at four', body: 'Warm the pot.' };
  const propose = async (skill: object) =>
    JSON.parse(await resultOf('learning__propose_skill', { ...skill, why: 'You ask often.' })).proposalId;
  const decide = (id: string, verb: string) => owner.post(`/api/proposals/${id}/${verb}`);

  it('is saved by platform.write_skill only after an approval of its whole text', async () => {
    suite.model.script(calls('platform__write_skill', tea), says('Saved.'));
    const run = await owner.ask('Write it down');
    const { preview } = await owner.get(`/api/approvals/${run.actionIds[0]}`);
    expect(preview).toMatch(/^Create the shared skill tea\.[^]*Warm the pot\.$/);
    expect((await owner.call('platform.list_skills')).output).toEqual({ skills: [] });

    await owner.allow(run);
    expect((await owner.call('platform.list_skills')).output.skills).toEqual([
      { name: 'tea', kind: 'shared', description: tea.description, agents: ['assistant'] },
    ]);
    expect((await owner.call('platform.write_skill', { ...tea, name: '../x' })).message).toContain(
      'cannot name',
    );
  });

  it('does not overwrite an edit that the owner made while the card waited', async () => {
    const { actionId } = await owner.call('platform.write_skill', tea);
    await write({ 'skills/tea/SKILL.md': skillFile('Mine') });
    await owner.approve(actionId);
    await owner.untilAction(actionId, 'refused');
    expect((await owner.get('/api/skills/tea')).description).toBe('Mine');
  });

  it('is unused while it is only proposed, is marked after untrusted text, and can be taken back', async () => {
    suite.model.script(calls('post__read'));
    const id = await propose(tea);
    expect(await owner.get(`/api/proposals/${id}`)).toMatchObject({
      untrusted: true,
      provenance: { agentId: 'assistant', sources: [{ tool: 'post.read' }] },
    });
    expect(await indexOf('assistant')).toEqual([]);

    await decide(id, 'keep').expect(200);
    expect(await load({ name: 'tea' })).toBe(tea.body);
    await decide(id, 'take-back').expect(200);
    expect(await indexOf('assistant')).toEqual([]);
    expect(await resultOf('learning__propose_skill', { ...tea, why: 'Again.' })).toContain('is discarded');
  });

  it("brings back the text that a proposal replaced, and never drops the owner's edits", async () => {
    const file = 'agents/assistant/skills/tea.md';
    await write({ [file]: skillFile('Mine') });
    const [first, stale] = [await propose(tea), await propose({ ...tea, body: 'Milk first.' })];
    expect((await owner.get(`/api/proposals/${first}`)).untrusted).toBe(false);
    await decide(first, 'keep').expect(200);
    await decide(stale, 'keep').expect(409, /written since/);
    await decide(first, 'take-back').expect(200);
    expect(await readFile(path(file), 'utf8')).toBe(skillFile('Mine'));

    await decide(stale, 'keep').expect(200);
    await write({ [file]: skillFile('Edited') });
    await decide(stale, 'take-back').expect(409, /edited since/);
  });
});
