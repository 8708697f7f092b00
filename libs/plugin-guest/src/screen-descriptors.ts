import * as z from 'zod';
import {
  type PageDescriptor,
  parsePageDescriptors,
  parseViewDescriptors,
  type ViewDescriptor,
} from '#libs/plugin-sdk';
import { line, list } from './fields.js';
import { homeDescriptor, widgetDescriptor } from './home-descriptors.js';
import { MAX_TOOLS, namingFault } from './tool-descriptor.js';

const queryName = z
  .string()
  .regex(/^[a-z][a-z0-9_]{0,39}$/, 'must be up to 40 lower-case letters, digits and _');

const queryDescriptor = z.object({
  name: queryName,
  /** The names of its parameters. */
  params: list(line(200), 100),
  sensitive: z.boolean().default(false),
});

/** What a plugin puts in front of the owner. Views and pages are checked by `faultsOfScreens`. */
export const screenFields = z.object({
  views: list(z.custom<ViewDescriptor>(), MAX_TOOLS),
  pages: list(z.custom<PageDescriptor>(), 24),
  queries: list(queryDescriptor, 100),
  files: z
    .object({ workspace: queryName, list: queryName, stat: queryName, read: queryName, archive: queryName })
    .nullable()
    .default(null),
  home: list(homeDescriptor, 12),
  widgets: list(widgetDescriptor, 24),
  hasPreviews: z.boolean().default(false),
});

export type ScreenDescriptors = z.infer<typeof screenFields>;

type Screens = ScreenDescriptors & { name: string; tools: { name: string }[]; agents: { id: string }[] };

/** What is wrong, by field, with a plugin's screens and with what they name. */
export function faultsOfScreens(screens: Screens): Record<string, string | undefined> {
  const { name: plugin, views, queries, files, home, widgets } = screens;
  const tools = screens.tools.map(({ name }) => name);
  const agents = screens.agents.map(({ id }) => id);
  const pagesFault = faultOf(() => parsePageDescriptors(screens.pages, { plugin, tools, queries, agents }));
  if (pagesFault) return { pages: pagesFault };

  const pages = screens.pages.map(({ id }) => id);
  const queryNames = queries.map(({ name }) => name);
  const widgetIds = widgets.map(({ id }) => id);
  const unknownQuery = Object.values(files ?? {}).find((name) => !queryNames.includes(name));
  const misled = widgets.find(({ link }) => link && !pages.includes(link.page));
  return {
    views: faultOf(() => parseViewDescriptors(views, { plugin, tools, pages })),
    queries: repeatIn(queryNames),
    files: unknownQuery && `names ${unknownQuery}, which is not one of its queries`,
    home: repeatIn(home.map(({ id }) => id)),
    widgets: misled ? `${misled.id} links to a page that it does not have` : namingFault(plugin, widgetIds),
  };
}

function repeatIn(names: string[]): string | undefined {
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  return repeated && `${repeated} is there twice`;
}

/** Without its full stop, since it becomes part of a sentence. */
function faultOf(check: () => unknown): string | undefined {
  try {
    check();
    return undefined;
  } catch (error) {
    return (error as Error).message.replace(/\.$/, '');
  }
}
