import { type ApprovalContext, defineTool } from 'steward-host/layout';
import { z } from 'zod';
import { itemNames, listName } from '../fields.js';
import { findList, type Item, itemsOf, type List, listing } from '../lists.js';
import { pick } from '../pick.js';
import { count, lineOf } from '../wording.js';

/** A longer card is folded. */
const MAX_LINES_SHOWN = 8;

const parameters = z.object({
  list: listName,
  what: z
    .union([itemNames, z.enum(['ticked', 'list'])])
    .describe('Names of items, "ticked" for all that are ticked, or "list" for the list with all on it'),
});

type Plan = { list: List; items: Item[]; problem?: undefined } | { problem: string };

/** The card and the effect both come from this, so they cannot disagree. */
async function planOf(
  { list: name, what }: z.infer<typeof parameters>,
  context: ApprovalContext,
): Promise<Plan> {
  const list = await findList(name, context);
  if (!list) return { problem: `There is no list "${name}". ${await listing(context)}` };
  const held = await itemsOf([list], context, what === 'ticked' || undefined);
  if (!Array.isArray(what)) return { list, items: held };

  const picks = what.map((one) => pick(one, held, [list]));
  const problem = picks.flatMap(({ problem }) => problem ?? []).join(' ');
  return problem ? { problem } : { list, items: [...new Set(picks.flatMap(({ item }) => item ?? []))] };
}

export default defineTool({
  description: 'Delete items or a whole list for good. The owner is asked first, so prefer ticking.',
  parameters,
  timeoutMs: 30_000,
  traceDetail: ({ list, what }) => `${list}: ${[what].flat().join(', ')}`,

  async approval(args, context) {
    const plan = await planOf(args, context);
    if (plan.problem !== undefined)
      return { body: `Delete nothing. ${plan.problem}`, presentation: 'verbatim' };
    const { list, items } = plan;
    const heading =
      args.what === 'list'
        ? `Delete the list ${list.name}, with ${count(items.length)}`
        : `Delete ${count(items.length)} from ${list.name}`;
    return {
      body: [heading, ...items.map(lineOf)].join('\n'),
      presentation: items.length > MAX_LINES_SHOWN ? 'collapse' : 'verbatim',
    };
  },

  async execute(args, context) {
    const plan = await planOf(args, context);
    if (plan.problem !== undefined) return context.err.invalidArguments(plan.problem);
    const { list, items } = plan;
    for (const { id } of items) await context.storage.items.deleteById(id);
    if (args.what !== 'list') return `Deleted ${count(items.length)} from ${list.name}.`;
    await context.storage.lists.deleteById(list.id);
    return `Deleted the list ${list.name}.`;
  },
});
