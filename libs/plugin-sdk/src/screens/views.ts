import type * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import { buildViewSchema } from './view-schemas.js';

type ViewSchema = ReturnType<typeof buildViewSchema>;

/**
 * How to draw the result of `tool`: a `renderer`, and a `map` from that renderer's parts to paths in the result.
 * It is data, so no plugin code runs in the dashboard. The renderers are `timeseries`, `table`, `bars`, `keyvalue`,
 * `tiles`, `document`, `diff`, `terminal`, `image`, `preview`, `envelope` and `structured`.
 */
export type ViewDescriptor = z.infer<ViewSchema>;

/** Whose views are being checked. */
export interface ViewOwner {
  /** The plugin's name, for messages. */
  plugin: string;
  /** The names of its tools. When given, a view of any other tool is refused. */
  tools?: readonly string[];
  /** The ids of its pages. When given, a link to any other page is refused. */
  pages?: readonly string[];
}

let schema: ViewSchema | undefined;

/**
 * Checks views as the host does when it loads a plugin. An unknown key is a fault at any depth.
 * @throws An error that names the plugin, the tool and the field.
 */
export function parseViewDescriptors(
  views: readonly unknown[],
  { plugin, tools, pages }: ViewOwner,
): ViewDescriptor[] {
  return views.map((view, index) => {
    schema ??= buildViewSchema();
    const parsed = schema.safeParse(view, { error: english().localeError });
    if (!parsed.success) {
      const faults = parsed.error.issues.map(
        ({ path, message }) => `${path.join('.') || 'view'}: ${message}`,
      );
      throw new Error(`In the plugin ${plugin}, ${nameOf(view, index)} is not valid. ${faults.join('; ')}.`);
    }
    const { tool } = parsed.data;
    if (tools && !tools.includes(tool)) {
      throw new Error(`The plugin ${plugin} has a view of ${tool}, which is not one of its tools.`);
    }
    const page = parsed.data.renderer === 'tiles' ? parsed.data.map.notice?.link?.page : undefined;
    if (pages && page !== undefined && !pages.includes(page)) {
      throw new Error(
        `In the plugin ${plugin}, the view of ${tool} is not valid. map.notice.link.page: it has no page ${page}.`,
      );
    }
    return parsed.data;
  });
}

function nameOf(view: unknown, index: number): string {
  const tool = typeof view === 'object' && view !== null && 'tool' in view ? view.tool : undefined;
  return typeof tool === 'string' ? `the view of ${tool}` : `view number ${index + 1}`;
}
