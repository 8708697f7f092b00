import type { TileIcon } from '#libs/plugin-sdk';
import { routeToPage } from '../pages/page-entries.js';
import type { BlockAnswer } from './contribution-answers.js';
import type { Block, Glance } from './contributions.service.js';
import { type PanelState, stateOf } from './freshness.js';

const MAX_GLANCES = 3;

/** `widget`: its widget is on Home. `silent`: it has nothing to say. `spare`: three come before it. */
export const GLANCE_STATES = ['shown', 'hidden', 'widget', 'silent', 'spare'] as const;

export interface GlanceView {
  id: string;
  plugin: string;
  title: string;
  state: (typeof GLANCE_STATES)[number];
  icon: TileIcon | null;
  text: string | null;
  route: string | null;
}

export interface BlockView {
  id: string;
  plugin: string;
  title: string;
  state: PanelState;
  isSensitive: boolean;
  content: Omit<BlockAnswer, 'title' | 'sensitive'> | null;
}

export function glanceViews(glances: Glance[], hidden: string[], widgetsOnHome: string[]): GlanceView[] {
  let room = MAX_GLANCES;
  const standingOf = (id: string, hasText: boolean): GlanceView['state'] => {
    if (hidden.includes(id)) return 'hidden';
    if (widgetsOnHome.includes(id)) return 'widget';
    if (!hasText) return 'silent';
    return room-- > 0 ? 'shown' : 'spare';
  };
  return glances.map(({ id, title, plugin, kept }) => {
    const answer = kept.hasFailed ? null : kept.good?.value;
    return {
      id,
      plugin: plugin.name,
      title,
      state: standingOf(id, Boolean(answer)),
      icon: answer?.icon ?? null,
      text: answer?.text ?? null,
      route: routeToPage(plugin, answer?.link?.route.page) ?? null,
    };
  });
}

/** A masked block goes by its declared title, since the one in its answer may tell as much as its figures. */
export function blockView({ id, title, plugin, kept }: Block, isRevealed: boolean): BlockView {
  const frame = { id, plugin: plugin.name, title, isSensitive: false, content: null };
  if (kept.hasFailed) return { ...frame, state: 'failed' };
  if (!kept.good?.value) return { ...frame, state: stateOf(kept) };
  const { title: given, sensitive: isSensitive, ...content } = kept.good.value;
  if (isSensitive && !isRevealed) return { ...frame, isSensitive, state: 'masked' };
  return { ...frame, title: given ?? title, isSensitive, content, state: 'ready' };
}
