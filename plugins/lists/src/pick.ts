import type { Item, List } from './lists.js';
import { itemKey, mentions } from './names.js';

export type Picked = { item: Item; problem?: undefined } | { item?: undefined; problem: string };

/**
 * The one item that the words mean. A whole name beats a part of one. Among equals, one that is
 * `isDone` wins, so that last week's ticked milk does not get in the way of today's.
 */
export function pick(name: string, items: Item[], lists: List[], isDone = false): Picked {
  const exact = items.filter(({ text }) => itemKey(text) === itemKey(name));
  const named = exact.length > 0 ? exact : items.filter(({ text }) => mentions(text, name));
  const preferred = named.filter((item) => item.isDone === isDone);
  const [item, ...rest] = preferred.length > 0 ? preferred : named;

  if (!item) return { problem: `No item is called "${name}".` };
  // No words could tell twins apart, so the older one stands for both.
  const others = rest.filter(
    ({ listId, text }) => listId !== item.listId || itemKey(text) !== itemKey(item.text),
  );
  if (others.length === 0) return { item };
  const choices = [item, ...others].slice(0, 10).map((one) => `"${one.text}" on ${listOf(one, lists).name}`);
  return { problem: `"${name}" could be ${choices.join(' or ')}.` };
}

/** Last week's ticked "Eggs" also gives way to today's "Free-range eggs", but only on its own list. */
export function pickToTick(name: string, items: Item[], lists: List[], done: boolean): Picked {
  const picked = pick(name, items, lists, !done);
  const { item } = picked;
  if (!done || !item?.isDone) return picked;
  const open = items.filter(
    ({ listId, isDone, text }) => listId === item.listId && !isDone && mentions(text, name),
  );
  return open.length > 0 ? pick(name, open, lists) : picked;
}

export function listOf(item: Item, lists: List[]): List {
  return lists.find(({ id }) => id === item.listId) ?? { id: item.listId, name: item.listId };
}
