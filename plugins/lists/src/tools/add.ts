import { defineTool } from 'steward-host/layout';
import { z } from 'zod';
import { details, itemText, listName, MAX_ITEMS_PER_CALL } from '../fields.js';
import { defaultListName, findList, itemsOf, listing, requireRoom, startList } from '../lists.js';
import { itemKey } from '../names.js';
import { takeTurn } from '../turns.js';
import { count, sentence } from '../wording.js';

export default defineTool({
  description:
    'Add items to a shopping or to-do list, starting the list if it is new. ' +
    'An item that is already there is not doubled: it takes the new details, and is unticked.',
  parameters: z.object({
    list: listName.optional().describe("Leave out for the owner's default list"),
    items: z
      .array(z.object({ text: itemText.describe('The thing alone, without its amount'), ...details.shape }))
      .min(1)
      .max(MAX_ITEMS_PER_CALL),
  }),
  approval: null,
  retryable: true,
  traceDetail: ({ items }) => items.map(({ text }) => text).join(', '),

  async execute({ list: named, items }, context) {
    using _turn = await takeTurn();
    const name = named ?? defaultListName(context);
    const found = await findList(name, context);
    const held = found ? await itemsOf([found], context) : [];
    const byKey = new Map(held.map((item) => [itemKey(item.text), item]));
    const open = new Set(
      [...held.filter(({ isDone }) => !isDone), ...items].map(({ text }) => itemKey(text)),
    );
    requireRoom(found?.name ?? name, open.size, context);

    const list = found ?? (await startList(name, context));
    const added: string[] = [];
    const alreadyThere: string[] = [];
    for (const { text, ...changes } of items) {
      const earlier = byKey.get(itemKey(text));
      // Last time's amount and date are stale, but the aisle is not.
      const stale = earlier?.isDone ? { note: null, due: null } : {};
      const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value));
      const updated =
        earlier &&
        (await context.storage.items.updateById(earlier.id, { ...stale, ...given, isDone: false }));
      const item = updated ?? (await context.storage.items.create({ listId: list.id, text, ...given }));
      byKey.set(itemKey(text), item);
      (earlier?.isDone === false ? alreadyThere : added).push(item.text);
    }

    return [
      ...(found ? [] : [`Started the list ${list.name}. ${await listing(context)}`]),
      ...sentence('Added', added),
      ...sentence('Already there', alreadyThere),
      `${list.name} has ${count(open.size, 'open')}.`,
    ].join('\n');
  },
});
