import type { Item, List } from './lists.js';

export function lineOf({ text, note, due, isDone }: Item): string {
  const details = [note, due && `due ${due}`].filter(Boolean).join('; ');
  return `- [${isDone ? 'x' : ' '}] ${text}${details && ` (${details})`}`;
}

/** Under their sections, with what is due soonest first. The rest keep the order in which they came. */
export function linesOf(items: Item[]): string[] {
  const byDue = items.toSorted((a, b) => (a.due ?? '9').localeCompare(b.due ?? '9'));
  const sections = Map.groupBy(byDue, ({ section }) => section?.toLowerCase() ?? '');
  return [...sections]
    .toSorted(([a], [b]) => a.localeCompare(b))
    .flatMap(([key, group]) => [...(key ? [`${group[0]?.section}:`] : []), ...group.map(lineOf)]);
}

export function listText({ name }: List, items: Item[]): string {
  return [`## ${name}`, ...linesOf(items)].join('\n');
}

/** "Added: milk, eggs.", or nothing when there are none. */
export function sentence(verb: string, texts: string[]): string[] {
  return texts.length > 0 ? [`${verb}: ${texts.join(', ')}.`] : [];
}

export function count(items: number, kind = ''): string {
  return [items, kind, items === 1 ? 'item' : 'items'].filter((part) => part !== '').join(' ');
}
