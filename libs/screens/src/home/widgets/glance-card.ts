import { clip } from '#libs/kernel';
import { WIDGET_TITLE_MAX } from '#libs/plugin-sdk';
import { routeToPage } from '../../pages/page-entries.js';
import type { Glance } from '../contributions.service.js';
import type { DrawnBody } from './bodies.js';
import type { Widget } from './widget.js';

/** A glance as a small widget, which is on offer while the glance sends a card. */
export function glanceCard({ id, title, plugin, kept }: Glance): Widget {
  const answer = kept.good?.value;
  const body: DrawnBody | null = answer?.card ? { kind: 'stat', icon: answer.icon, ...answer.card } : null;
  return {
    id,
    plugin: plugin.name,
    title: clip(title, WIDGET_TITLE_MAX),
    sizes: ['small'],
    sensitive: false,
    settings: [],
    route: routeToPage(plugin, answer?.link?.route.page) ?? null,
    isOffered: body !== null,
    whenEmpty: answer?.text,
    readBody: async () => ({ ...kept, good: kept.good && { at: kept.good.at, value: body } }),
  };
}
