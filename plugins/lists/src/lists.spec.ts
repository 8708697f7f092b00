import { beforeEach, describe, expect, it } from '@jest/globals';
import type { PluginTool, ToolContext } from 'steward-host/layout';
import { createTestContext, PluginToolFailureError } from 'steward-host/layout/testing';
import config from './config.js';
import add from './tools/add.js';
import edit from './tools/edit.js';
import remove from './tools/remove.js';
import show from './tools/show.js';
import tick from './tools/tick.js';

let context: ToolContext;

async function call(tool: PluginTool, args: object, settings: object = {}) {
  const output = await tool.execute(tool.parameters.parse(args), {
    ...context,
    settings: config.settings.parse(settings),
  });
  return typeof output === 'string' ? output : output.text;
}

const named = (...texts: string[]) => texts.map((text) => ({ text }));
const shopping = () => call(show, { list: 'shopping' });

beforeEach(async () => {
  context = createTestContext(config);
  await call(add, {
    list: 'Shopping',
    items: [
      { text: 'Milk', note: '2 litres', section: 'Dairy' },
      { text: 'Crème fraîche', section: 'dairy' },
      ...named('Green tea', 'Black tea'),
    ],
  });
  await call(add, {
    items: [
      { text: 'Buy milk jug' },
      { text: 'Renew passport', due: '2027-03-01' },
      { text: 'Pay\nrent', due: '2027-01-01' },
    ],
  });
});

describe('show', () => {
  it('groups by section, and puts what is due first', async () => {
    expect((await call(show, {})).split('\n')).toEqual([
      '## Shopping',
      '- [ ] Green tea',
      '- [ ] Black tea',
      'Dairy:',
      '- [ ] Milk (2 litres)',
      '- [ ] Crème fraîche',
      '',
      '## To do',
      '- [ ] Pay rent (due 2027-01-01)',
      '- [ ] Renew passport (due 2027-03-01)',
      '- [ ] Buy milk jug',
    ]);
  });

  it('searches, and finds what is due', async () => {
    expect(await call(show, { dueBy: '2027-01-01' })).toBe('## To do\n- [ ] Pay rent (due 2027-01-01)');
    expect(await call(show, { search: 'CREME' })).toContain('Crème fraîche');
    expect(await call(show, { search: 'ilk' })).toBe('No item matches.');
  });

  it('only counts when there is too much, and names the lists when one is unknown', async () => {
    const many = named(...Array.from({ length: 80 }, (_, index) => `Thing ${index}`));
    for (const list of ['Shopping', 'to-do']) await call(add, { list, items: many });
    expect(await call(show, {})).toBe(
      'Shopping: 84 open items\nTo do: 83 open items\nName a list to see its items.',
    );
    await expect(call(show, { list: 'Groceries' })).rejects.toThrow('The lists are: Shopping, To do.');
  });
});

describe('add', () => {
  it('doubles nothing, and keeps the details that it is not given', async () => {
    const answer = await call(add, {
      list: 'SHOPPING',
      items: [{ text: 'milk', note: null }, ...named('Eggs', 'eggs')],
    });
    expect(answer).toBe('Added: Eggs.\nAlready there: Milk, Eggs.\nShopping has 5 open items.');
    expect(await shopping()).toContain('Milk (2 litres)');
  });

  it('brings a ticked item back in its section, without its old amount', async () => {
    await call(tick, { items: ['milk'] });
    await call(add, { list: 'Shopping', items: named('Milk') });
    expect(await shopping()).toContain('Dairy:\n- [ ] Milk\n');
  });

  it('adds nothing past the limit', async () => {
    const past = call(add, { list: 'Shopping', items: named('Eggs', 'Rice') }, { maxItems: 5 });
    await expect(past).rejects.toThrow(PluginToolFailureError);
    expect(await shopping()).not.toContain('Eggs');
  });

  it('adds an item once for two agents at once', async () => {
    await Promise.all([1, 2].map(() => call(add, { list: 'Shopping', items: named('Rice') })));
    expect(await context.storage.items.findMany({ where: { text: 'Rice' } })).toHaveLength(1);
  });

  it('starts a list once for two agents at once', async () => {
    await Promise.all(['Tent', 'Stove'].map((text) => call(add, { list: 'Camping', items: [{ text }] })));
    expect(await call(show, { list: 'camping' })).toBe('## Camping\n- [ ] Tent\n- [ ] Stove');
  });
});

describe('tick', () => {
  it('takes a whole name before a part, and guesses at nothing', async () => {
    expect((await call(tick, { items: ['milk', 'passport', 'tea', 'caviar'] })).split('\n')).toEqual([
      'Now ticked: Milk, Renew passport.',
      '"tea" could be "Green tea" on Shopping or "Black tea" on Shopping.',
      'No item is called "caviar".',
      'Shopping has 3 open items.',
      'To do has 2 open items.',
    ]);
  });

  it('prefers an open item, and can be undone', async () => {
    await call(tick, { items: ['green'] });
    expect(await call(tick, { items: ['tea'] })).toContain('Now ticked: Black tea.');
    await call(tick, { items: ['green tea'], done: false });
    expect(await call(show, { list: 'Shopping', done: true })).toBe('## Shopping\n- [x] Black tea');
  });

  it('passes over a ticked item for an open one on the same list, and on no other', async () => {
    await call(tick, { items: ['milk'] });
    expect(await call(tick, { items: ['milk'] })).toContain('Already ticked: Milk.');
    await call(add, { list: 'Shopping', items: named('Oat milk') });
    expect(await call(tick, { items: ['milk'] })).toContain('Now ticked: Oat milk.');
  });

  it('can name one of two twins', async () => {
    await context.storage.items.create({ listId: 'shopping', text: 'Milk' });
    expect(await call(tick, { items: ['milk'] })).toContain('Now ticked: Milk.');
  });

  it('remembers only so many ticked items', async () => {
    await call(tick, { items: ['milk', 'green', 'black'] }, { keepDone: 1 });
    expect(await call(show, { list: 'Shopping', done: true })).toBe('## Shopping\n- [x] Black tea');
  });
});

describe('edit', () => {
  it('rewords, clears a detail and moves', async () => {
    const answer = await call(edit, { item: 'milk', text: 'Order milk', section: null, moveTo: 'todo' });
    expect(answer).toBe('On To do:\n- [ ] Order milk (2 litres)');
    expect(await shopping()).not.toMatch(/milk/i);
  });

  it('makes no twins', async () => {
    await expect(call(edit, { item: 'green', text: 'black tea' })).rejects.toThrow('already has "Black tea"');
  });
});

describe('remove', () => {
  it('shows the owner the stored items, and deletes those', async () => {
    await call(tick, { items: ['milk'] });
    const args = { list: 'shopping', what: 'ticked' } as const;
    expect(await remove.approval?.(args, context)).toEqual({
      body: 'Delete 1 item from Shopping\n- [x] Milk (2 litres)',
      presentation: 'verbatim',
    });
    await call(remove, args);
    expect(await context.storage.items.findMany({ where: { listId: 'shopping' } })).toHaveLength(3);
  });

  it('deletes nothing when one name is unclear, and a whole list when told', async () => {
    await expect(call(remove, { list: 'Shopping', what: ['milk', 'tea'] })).rejects.toThrow(/could be/);
    expect(await shopping()).toContain('Milk');
    await call(remove, { list: 'Shopping', what: 'list' });
    expect(await call(show, {})).toMatch(/^## To do/);
    expect(await context.storage.items.findMany()).toHaveLength(3);
  });
});

it('keeps an agent to the lists that its settings name', async () => {
  const cook = { onlyLists: ['shopping'] };
  expect(await call(show, {}, cook)).not.toContain('To do');
  expect(await call(add, { items: named('Leeks') }, cook)).toContain('Shopping has 5');
  await expect(call(add, { list: 'To do', items: named('Rest') }, cook)).rejects.toThrow(/only these lists/);
  await expect(call(tick, { items: ['passport'] }, cook)).rejects.toThrow(/No item/);
  await expect(call(edit, { item: 'leeks', moveTo: 'To do' }, cook)).rejects.toThrow(/no list/);
  await expect(call(remove, { list: 'To do', what: 'list' }, cook)).rejects.toThrow(/no list/);
});
