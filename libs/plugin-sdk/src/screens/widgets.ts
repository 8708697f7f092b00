import type { ToolContext } from '../tool.js';
import type { TileIcon, WIDGET_SIZES } from './display-limits.js';
import type { Choice } from './page-parts.js';
import type { Tone } from './vocabulary.js';

/** How wide a widget is drawn. */
export type WidgetSize = (typeof WIDGET_SIZES)[number];

/** A small panel that the owner can put on Home or on the lock screen, as often as they like. */
export interface WidgetDefinition {
  /** `<plugin>.<name>`. */
  id: string;
  title: string;
  /** It starts at the first. */
  sizes: WidgetSize[];
  /** How long an answer is kept, from 60 to 86,400. The default is 600. */
  refreshSeconds?: number;
  /** The page that it opens. */
  link?: { page: string };
  /** Hidden until the owner asks to see it, and never on the lock screen. */
  sensitive?: boolean;
  /** Each placement has its own values for these. */
  settings?: WidgetSetting[];
  /** Runs read-only, within five seconds. Null means that there is nothing to show. */
  produce(ctx: ToolContext, request: WidgetRequest): Promise<WidgetBody | null>;
}

/** The placement that is being drawn. */
export interface WidgetRequest {
  size: WidgetSize;
  /** A value for every key, with defaults filled in and places looked up. */
  settings: Record<string, WidgetSettingValue>;
}

/** A setting as `produce` reads it. */
export type WidgetSettingValue = string | string[] | boolean | WidgetPlace | WidgetPlace[] | null;

/** One of the owner's places, or a town, whose `id` is null. */
export interface WidgetPlace {
  id: string | null;
  label: string;
  name: string;
  latitude: number;
  longitude: number;
  timezone: string | null;
}

/** Fixed choices, or a read that gives them. */
export type WidgetOptions = Choice[] | ((ctx: ToolContext) => Promise<Choice[]>);

/** A field of a widget's settings. With `inTitle`, a choice other than the default names the placement. */
export type WidgetSetting = { key: string; label: string; hint?: string } & (
  | { kind: 'select'; options: WidgetOptions; default?: string; inTitle?: boolean }
  | { kind: 'multiselect'; options: WidgetOptions; default?: string[]; inTitle?: boolean }
  | { kind: 'toggle'; default?: boolean }
  | { kind: 'text'; placeholder?: string; max?: number; default?: string }
  | { kind: 'place'; multiple?: boolean; inTitle?: boolean }
  | { kind: 'timeFormat' }
);

/** What a widget draws, already formatted. A value is cut at 12 characters and a line at 40. */
export type WidgetBody = StatBody | ListBody | StripBody | ProgressBody | TextBody | ClocksBody;

/** A figure. */
export interface StatBody {
  kind: 'stat';
  value: string;
  icon?: TileIcon;
  caption?: string;
  trend?: { label?: string; points: number[] };
  foot?: string;
}

/** Three rows, or five at medium with `max`. An image names one of the plugin's assets. */
export interface ListBody {
  kind: 'list';
  rows: { title: string; sub?: string; side?: string; tone?: Tone; image?: { asset: string } }[];
  more?: string;
  max?: 3 | 5;
  /** Lets a title take two lines. */
  wrap?: boolean;
}

/** A headline over a row of tiles: four when small, and six at medium. */
export interface StripBody {
  kind: 'strip';
  items: { label: string; icon?: TileIcon; value: string }[];
  icon?: TileIcon;
  value?: string;
  caption?: string;
}

/** A figure over a bar. */
export interface ProgressBody {
  kind: 'progress';
  value: string;
  /** From 0 to 1. */
  ratio: number;
  caption?: string;
  foot?: string;
  tone?: Tone;
}

/** A sentence. */
export interface TextBody {
  kind: 'text';
  text: string;
  icon?: TileIcon;
  sub?: string;
}

/** Up to four faces, which tick in the page. A face is dark from sunset to sunrise. */
export interface ClocksBody {
  kind: 'clocks';
  /** The owner's IANA zone. */
  home: string;
  clocks: { label: string; zone: string; latitude?: number; longitude?: number }[];
  time?: '12h' | '24h';
}
