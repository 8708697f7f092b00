import { defineTool } from 'steward-host/layout';
import { z } from 'zod';
import { itemText, listName } from '../fields.js';
import { type Item, itemsOf, type List, listsToSearch } from '../lists.js';
import { mentions } from '../names.js';
import { count, listText } from '../wording.js';

/** Past this many, several lists are only counted. */
const MAX_SHOWN = 150;

export default defineTool({
  description: 'Show the open items of one list or of all. It can search, and show what is due or ticked.',
  parameters: z.object({
    list: listName.optional().describe('Leave out for all lists'),
    search: itemText.optional().describe('Words in the item, its note or its section'),
    dueBy: z.iso.date().optional().describe('Only what is due on or before this day, YYYY-MM-DD'),
    done: z.boolean().default(false).describe('Show the ticked items instead'),
  }),
  approval: null,
  retryable: true,
  concurrent: true,
  supersedable: true,
  traceDetail: ({ list }) => list ?? 'all lists',

  async execute({ list: name, search, dueBy, done }, context) {
    const lists = await listsToSearch(name, context);
    if (lists.length === 0) return 'There are no lists yet. Adding an item starts one.';

    const items = (await itemsOf(lists, context, done))
      .filter(({ due }) => dueBy === undefined || (due !== null && due <= dueBy))
      .filter(
        ({ text, note, section }) =>
          search === undefined || mentions([text, note, section].join(' '), search),
      );
    const isFiltered = search !== undefined || dueBy !== undefined;
    if (isFiltered && items.length === 0) return 'No item matches.';

    const itemsOn = ({ id }: List): Item[] => items.filter(({ listId }) => listId === id);
    const tally = (list: List): string =>
      `${list.name}: ${count(itemsOn(list).length, done ? 'ticked' : 'open')}`;
    const shown = lists.filter((list) => !isFiltered || itemsOn(list).length > 0);
    if (shown.length > 1 && items.length > MAX_SHOWN) {
      return [...shown.map(tally), 'Name a list to see its items.'].join('\n');
    }
    const texts = shown.map((list) =>
      itemsOn(list).length > 0 ? listText(list, itemsOn(list)) : tally(list),
    );
    return {
      text: texts.join('\n\n'),
      replay: `Shown then: ${shown.map(tally).join('; ')}. Look again for the items.`,
    };
  },
});
