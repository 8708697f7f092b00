import type { PageDescriptor } from '#libs/plugin-sdk';

interface Paged {
  name: string;
  pages: PageDescriptor[];
}

export interface PageEntry extends Pick<PageDescriptor, 'id' | 'title' | 'place' | 'icon'> {
  plugin: string;
  route: string;
}

/** Where a page is in the dashboard. The `p` keeps a plugin called `memory` off the route of a core screen. */
export function routeToPage({ name, pages }: Paged, id: string | undefined): string | undefined {
  const page = pages.find((candidate) => candidate.id === id);
  return page && routeOf(name, page, pages);
}

/** The sidebar's pages by their order, and those of Settings by their titles. */
export function pageEntriesOf(plugins: Paged[]): PageEntry[] {
  const orderOf = ({ place, order = 0 }: PageDescriptor): number => (place === 'rail' ? order : 0);
  return plugins
    .flatMap((plugin) => plugin.pages.map((page) => ({ plugin, page })))
    .toSorted((a, b) => orderOf(a.page) - orderOf(b.page) || a.page.title.localeCompare(b.page.title, 'en'))
    .map(({ plugin, page }) => {
      const { id, title, place, icon } = page;
      return { plugin: plugin.name, id, title, place, icon, route: routeOf(plugin.name, page, plugin.pages) };
    });
}

function routeOf(plugin: string, page: PageDescriptor, pages: PageDescriptor[]): string {
  if (page.place === 'rail') return `/p/${plugin}/${page.id}`;
  const isAlone = pages.filter(({ place }) => place === 'settings').length === 1;
  return isAlone ? `/settings/p.${plugin}` : `/settings/p.${plugin}.${page.id}`;
}
