import type { ComponentBase } from './page-components.js';
import type { QueryRef } from './page-parts.js';
import type { Glyph, Meta, Path, TileMap, Tone, ValueRef } from './vocabulary.js';

/** A bar. `value` is a share from 0 to 1, or bytes out of `total`. */
export interface ProgressComponent extends ComponentBase {
  kind: 'progress';
  value: ValueRef;
  total?: ValueRef;
  label?: string | ValueRef;
  /** Takes the place of a full bar. */
  done?: string | ValueRef;
}

/** A row of figures. */
export interface StatsComponent extends ComponentBase {
  kind: 'stats';
  query: QueryRef;
  items: (Meta & { tone?: Tone })[];
}

/** A small chart, of `y` or of `series`. A value that is not a number leaves a gap. */
export interface ChartComponent extends ComponentBase {
  kind: 'chart';
  query: QueryRef;
  /** Left out when the answer is the array. */
  rows?: Path;
  x: Path;
  y?: Path | Path[];
  type?: 'line' | 'bar';
  /** Lines and bars together, each kind on a scale of its own. */
  series?: { y: Path; type: 'line' | 'bar'; label: string; unit?: 'percent' }[];
  label?: string;
  /** Drawn as a dashed line. */
  target?: ValueRef;
}

/** One way to look at a calendar. */
export type CalendarView = 'week' | 'month' | 'list';

/** Dated events. The query is given the days in view as `from` and `to`, which is the day after the last. */
export interface CalendarComponent extends ComponentBase {
  kind: 'calendar';
  query: QueryRef;
  events: Path;
  map: CalendarMap;
  views?: CalendarView[];
  default?: CalendarView;
  /** The hours that a week shows. The default is 7 to 21. */
  hours?: [from: number, to: number];
}

/** The parts of an event. */
export interface CalendarMap {
  id: Path;
  title: Path;
  /** An instant, or a date for an event that takes whole days. */
  start: Path;
  /** For whole days, the day after the last. */
  end: Path;
  allDay?: Path;
  calendar?: Path;
  /** A colour, from 0 to 3. */
  tone?: Path;
  location?: Path;
}

/** Small cards. */
export interface TilesComponent extends ComponentBase, TileMap {
  kind: 'tiles';
  query: QueryRef;
  items: Path;
  tone?: Path;
  layout?: 'grid' | 'row' | 'strip';
  /** Puts the chosen item's key in a parameter of the page. It starts on the first. */
  select?: { param: string; key: Path };
}

/** Series behind tabs, over a strip of tiles that are drawn from the same points. */
export interface SeriesPanelComponent extends ComponentBase {
  kind: 'series-panel';
  query: QueryRef;
  points: Path;
  x: Path;
  series: {
    id: string;
    label: string;
    y: Path;
    kind: 'area' | 'bars';
    unit?: 'percent' | 'temp' | 'speed';
  }[];
  tiles: TileMap;
  /** Writes the value on every so many points. */
  labelEvery?: number;
}

/** One large value with its icon and some facts. */
export interface HeroComponent extends ComponentBase {
  kind: 'hero';
  query: QueryRef;
  icon: Glyph;
  value: Path;
  /** Here it is a path into the answer. */
  title: Path;
  facts: { label: string; path: Path }[];
}
