import type { ApprovalContext, CollectionRecord, ToolContext } from 'steward-host/layout';
import type config from './config.js';
import { listKey } from './names.js';

export type List = Pick<CollectionRecord<typeof config.storage.lists>, 'id' | 'name'>;
export type Item = CollectionRecord<typeof config.storage.items>;

const MAX_LISTS = 50;

function isAllowed(id: string, { settings: { onlyLists } }: ApprovalContext): boolean {
  return onlyLists.length === 0 || onlyLists.some((name) => listKey(name) === id);
}

/** An agent that is kept from the default list falls back on the first that it may use. */
export function defaultListName(context: ApprovalContext): string {
  const { defaultList, onlyLists } = context.settings;
  return isAllowed(listKey(defaultList), context) ? defaultList : (onlyLists[0] ?? defaultList);
}

export async function visibleLists(context: ApprovalContext): Promise<List[]> {
  return (await context.storage.lists.findMany()).filter(({ id }) => isAllowed(id, context));
}

export async function findList(name: string, context: ApprovalContext): Promise<List | null> {
  return isAllowed(listKey(name), context) ? context.storage.lists.findById(listKey(name)) : null;
}

export async function requireList(name: string, context: ToolContext): Promise<List> {
  const list = await findList(name, context);
  return list ?? context.err.invalidArguments(`There is no list "${name}". ${await listing(context)}`);
}

/** The named list, or else all that the agent can see. */
export async function listsToSearch(name: string | undefined, context: ToolContext): Promise<List[]> {
  return name === undefined ? visibleLists(context) : [await requireList(name, context)];
}

export async function startList(name: string, context: ToolContext): Promise<List> {
  const { settings, storage } = context;
  const id = listKey(name);
  if (!isAllowed(id, context)) {
    context.err.invalidArguments(`You may use only these lists: ${settings.onlyLists.join(', ')}.`);
  }
  if ((await storage.lists.findMany()).length >= MAX_LISTS) {
    context.err.invalidArguments(`There are already ${MAX_LISTS} lists. Use one of them, or remove one.`);
  }
  return storage.lists.create({ id, name }).catch(async (error: unknown) => {
    // Another agent may have started it just now.
    const started = await storage.lists.findById(id);
    if (!started) throw error;
    return started;
  });
}

export function itemsOf(lists: List[], { storage }: ApprovalContext, isDone?: boolean): Promise<Item[]> {
  return storage.items.findMany({ where: { listId: { in: lists.map(({ id }) => id) }, isDone } });
}

export function requireRoom(name: string, openItems: number, { settings, err }: ToolContext): void {
  if (openItems <= settings.maxItems) return;
  err.invalidArguments(
    `${name} can have ${settings.maxItems} open items, and would have ${openItems}. Nothing was changed.`,
  );
}

export async function listing(context: ApprovalContext): Promise<string> {
  const names = (await visibleLists(context)).map(({ name }) => name);
  return names.length > 0 ? `The lists are: ${names.join(', ')}.` : 'There are no lists yet.';
}
