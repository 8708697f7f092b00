import type { TileIcon } from './display-limits.js';

/** Where a value is in some data, such as `days[0].high`. An empty path, or `$`, is the data itself. */
export type Path = string;

/** A value that is read from the data, or fixed in the descriptor. */
export type ValueRef = { path: Path } | { const: string | number | boolean | null };

/** How a value is written. A `percent` is out of 100. */
export type Unit = 'number' | 'currency' | 'percent' | 'text' | 'date';

/** A colour, by what it means. `accent` marks what the screen is about. */
export type Tone = 'good' | 'warning' | 'critical' | 'neutral' | 'accent';

/** An icon. A path that finds no icon's name draws a dot. */
export type Glyph = { path: Path } | { const: TileIcon };

/** A value under a label. */
export interface Meta {
  label: string;
  value: ValueRef;
  unit?: Unit;
}

/** A labelled value that can have a currency and a colour. */
export interface Figure extends Meta {
  /** An ISO 4217 code. */
  currency?: ValueRef;
  tone?: Tone;
}

/** A column of a table. Its paths are read within one row. */
export interface ColumnMap {
  key: Path;
  label: string;
  type?: Unit;
  currency?: ValueRef;
  /** Draws a bar beside the number, in the tone of the highest threshold that it reaches. */
  bar?: { max: ValueRef; thresholds?: { atLeast: number; tone: Tone }[] };
  /** Draws the cell as a pill, or a cell of `{ value, tone }` items as one pill each. */
  pill?: { tone?: Tone | ValueRef; labels?: Record<string, string> };
  fit?: 'wrap' | 'truncate';
  /** A tooltip. */
  hint?: Path;
}

/** The parts of a small card, each read within one item. The values are shown as they are. */
export interface TileMap {
  icon: Glyph;
  value: Path;
  label: Path;
  /** Up to two. */
  lines?: Path[];
}
