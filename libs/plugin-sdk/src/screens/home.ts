import type { ToolContext } from '../tool.js';
import type { TileIcon } from './display-limits.js';

/** Something on Home. It is asked read-only each time Home is read, and null leaves it out. */
export type HomeContribution = HomeBlockContribution | HomeGlanceContribution;

/** A card of figures and rows. */
export interface HomeBlockContribution {
  id: string;
  title: string;
  placement?: 'block';
  produce(ctx: ToolContext): Promise<HomeBlock | null>;
}

/** One line beside the date. */
export interface HomeGlanceContribution {
  id: string;
  title: string;
  placement: 'glance';
  produce(ctx: ToolContext): Promise<HomeGlance | null>;
}

/** A block's content, already formatted. */
export interface HomeBlock {
  id: string;
  title: string;
  note?: string;
  stats: HomeStat[];
  rows: HomeRow[];
  rowsTitle?: string;
  /** Hidden until the owner asks to see it. */
  sensitive?: boolean;
}

/** A figure in a block. */
export interface HomeStat {
  label: string;
  value: string;
  note?: string;
  tone?: 'good' | 'warning' | 'critical';
}

/** A row in a block. */
export interface HomeRow {
  title: string;
  sub?: string;
  side?: string;
  tone?: 'good' | 'critical';
}

/** A glance's content. */
export interface HomeGlance {
  icon: TileIcon;
  text: string;
  link?: { route: { page: string } };
  /** Offered as a small widget, unless the plugin has a widget with the glance's id. */
  card?: { value: string; caption?: string; trend?: { label: string; points: number[] }; foot?: string };
}
