import type * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import { describeIssues } from '../issues.js';
import { type PageReference, referencesOf } from './page-references.js';
import { buildPageSchema } from './page-schema.js';
import { faultInSize } from './page-size.js';
import type { PageDescriptor } from './pages.js';

/** What a plugin's pages may name. */
export interface PageOwner {
  /** The plugin's name, for messages. */
  plugin: string;
  tools: readonly string[];
  /** Each with the names of its parameters. */
  queries: readonly { name: string; params: readonly string[] }[];
  /** The ids of the agents that it proposes. */
  agents: readonly string[];
}

let schema: z.ZodMiniType<PageDescriptor> | undefined;

/**
 * Checks pages as the host does when it loads a plugin: their size, their shape and all that they name.
 * @throws An error that names the plugin, the page and the field.
 */
export function parsePageDescriptors(given: readonly unknown[], owner: PageOwner): PageDescriptor[] {
  function refuse(index: number, fault: string): never {
    const { id } = Object(given[index]);
    const page = typeof id === 'string' ? `the page ${id.slice(0, 40)}` : `page number ${index + 1}`;
    throw new Error(`In the plugin ${owner.plugin}, ${page} is not valid. ${fault}.`);
  }

  const pages = given.map((page, index) => {
    const fault = faultInSize(page);
    if (fault) refuse(index, fault);
    schema ??= buildPageSchema();
    const parsed = schema.safeParse(page, { error: english().localeError });
    return parsed.success ? parsed.data : refuse(index, describeIssues(parsed.error));
  });

  const ids = pages.map(({ id }) => id);
  for (const [index, page] of pages.entries()) {
    if (ids.indexOf(page.id) !== index) refuse(index, 'id: another page has it');
    for (const reference of referencesOf(page)) {
      const fault = faultIn(reference, owner, ids);
      if (fault) refuse(index, `${reference.path}: ${fault}`);
    }
  }
  return pages;
}

function faultIn(
  { kind, name, needs }: PageReference,
  owner: PageOwner,
  pages: string[],
): string | undefined {
  const queries = owner.queries.map((query) => query.name);
  const known = { query: queries, tool: owner.tools, page: pages, agent: owner.agents };
  if (!known[kind].includes(name)) return `it has no ${kind} ${name}`;
  const declared = owner.queries.find((query) => query.name === name)?.params;
  const missing = needs?.find((param) => !declared?.includes(param));
  return missing && `the query ${name} must declare the parameter ${missing}`;
}
