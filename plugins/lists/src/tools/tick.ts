import { defineTool, type ToolContext } from 'steward-host/layout';
import { z } from 'zod';
import { itemNames, listName } from '../fields.js';
import { type Item, itemsOf, type List, listsToSearch, requireRoom } from '../lists.js';
import { pickToTick } from '../pick.js';
import { count, sentence } from '../wording.js';

export default defineTool({
  description: 'Tick items off as bought, done or no longer needed, or untick them.',
  parameters: z.object({
    items: itemNames.describe('Their names. A word or two will do if only one item has them'),
    list: listName.optional().describe('Leave out to look in all lists'),
    done: z.boolean().default(true).describe('False unticks'),
  }),
  approval: null,
  traceDetail: ({ items, done }) => `${done ? '' : 'undo: '}${items.join(', ')}`,

  async execute({ items: names, list: name, done }, context) {
    const lists = await listsToSearch(name, context);
    const held = await itemsOf(lists, context);
    const picks = names.map((one) => pickToTick(one, held, lists, done));
    const problems = picks.flatMap(({ problem }) => problem ?? []);
    const picked = [...new Set(picks.flatMap(({ item }) => item ?? []))];
    if (picked.length === 0) context.err.invalidArguments(problems.join(' '));

    const changing = picked.filter(({ isDone }) => isDone !== done);
    const touched = lists.filter(({ id }) => picked.some(({ listId }) => listId === id));
    const openOn = ({ id }: List): number =>
      held.filter((item) => item.listId === id && !(picked.includes(item) ? done : item.isDone)).length;
    if (!done) for (const list of touched) requireRoom(list.name, openOn(list), context);

    for (const { id } of changing) await context.storage.items.updateById(id, { isDone: done });
    for (const list of touched) await forgetOldest(list, context);

    const verb = done ? 'ticked' : 'open';
    return [
      ...sentence(`Now ${verb}`, changing.map(textOf)),
      ...sentence(`Already ${verb}`, picked.filter((item) => !changing.includes(item)).map(textOf)),
      ...problems,
      ...touched.map((list) => `${list.name} has ${count(openOn(list), 'open')}.`),
    ].join('\n');
  },
});

function textOf({ text }: Item): string {
  return text;
}

async function forgetOldest(list: List, context: ToolContext): Promise<void> {
  const ticked = await itemsOf([list], context, true);
  const oldestFirst = ticked.toSorted((a, b) => a.updatedAt.getTime() - b.updatedAt.getTime());
  const excess = Math.max(0, ticked.length - context.settings.keepDone);
  for (const { id } of oldestFirst.slice(0, excess)) await context.storage.items.deleteById(id);
}
