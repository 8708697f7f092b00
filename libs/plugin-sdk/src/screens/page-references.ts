import type { PageDescriptor } from './pages.js';

/** Something of the plugin's that a page names. */
export interface PageReference {
  kind: 'query' | 'tool' | 'page' | 'agent';
  name: string;
  /** The field that names it, such as `body.0.submit.tool`. */
  path: string;
  /** The parameters that a query must declare, since the page adds them. */
  needs?: string[];
}

/** Under these the keys are the plugin's own words, so a `tool` there names nothing. */
const FREE_FORM = new Set(['args', 'params', 'labels', 'tones', 'equals', 'in', 'set', 'openWhen']);
const KINDS = ['query', 'tool', 'page', 'agent'] as const;

/** Every query, tool, page and agent that a valid page names. It may write only through those tools. */
export function referencesOf(page: PageDescriptor): PageReference[] {
  return [...referencesIn(page, [])];
}

function* referencesIn(node: object, path: string[], needs?: string[]): Generator<PageReference> {
  const isCalendar = 'kind' in node && node.kind === 'calendar';
  for (const [key, child] of Object.entries(node)) {
    const kind = KINDS.find((candidate) => candidate === key);
    if (kind && typeof child === 'string') {
      yield { kind, name: child, path: [...path, key].join('.'), needs };
    } else if (typeof child === 'object' && child !== null && !FREE_FORM.has(key)) {
      yield* referencesIn(child, [...path, key], isCalendar ? ['from', 'to'] : undefined);
    }
  }
}
