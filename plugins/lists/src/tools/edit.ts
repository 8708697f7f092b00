import { defineTool } from 'steward-host/layout';
import { z } from 'zod';
import { details, itemText, listName } from '../fields.js';
import { itemsOf, listsToSearch, requireList, requireRoom } from '../lists.js';
import { itemKey } from '../names.js';
import { listOf, pick } from '../pick.js';
import { takeTurn } from '../turns.js';
import { lineOf } from '../wording.js';

export default defineTool({
  description: 'Reword an item, change its details, or move it to another list. Null clears a detail.',
  parameters: z.object({
    item: itemText.describe('Its name now'),
    list: listName.optional().describe('Leave out to look in all lists'),
    text: itemText.optional().describe('Its new name'),
    ...details.shape,
    moveTo: listName.optional().describe('A list that exists'),
  }),
  approval: null,
  traceDetail: ({ item }) => item,

  async execute({ item: name, list, moveTo, ...changes }, context) {
    using _turn = await takeTurn();
    const { err, storage } = context;
    const lists = await listsToSearch(list, context);
    const { item, problem } = pick(name, await itemsOf(lists, context), lists);
    if (!item) return err.invalidArguments(problem);

    const target = moveTo === undefined ? listOf(item, lists) : await requireList(moveTo, context);
    const neighbours = (await itemsOf([target], context)).filter(({ id }) => id !== item.id);
    const twin = neighbours.find(({ text }) => itemKey(text) === itemKey(changes.text ?? item.text));
    if (twin && !twin.isDone) err.invalidArguments(`${target.name} already has "${twin.text}".`);
    if (target.id !== item.listId && !item.isDone) {
      requireRoom(target.name, neighbours.filter(({ isDone }) => !isDone).length + 1, context);
    }

    const edited = await storage.items.updateById(item.id, { ...changes, listId: target.id });
    if (!edited) return err.invalidArguments(`"${item.text}" has just been removed.`);
    if (twin) await storage.items.deleteById(twin.id);
    return `On ${target.name}${edited.section ? `, under ${edited.section}` : ''}:\n${lineOf(edited)}`;
  },
});
