import * as z from 'zod/mini';
import { areDistinct, type ComponentSchema, type PageWords, rule } from './page-part-schemas.js';
import { oneTo, upTo } from './vocabulary-schemas.js';

const FEWEST_HOURS = 4;

export function wholeNumber(least: number, most: number): z.ZodMiniType<number> {
  return z.int().check(z.gte(least), z.lte(most));
}

export function pictureSchemas(words: PageWords): ComponentSchema[] {
  const { base, path, maybePath, value, maybeValue, label, query } = words;

  const progress = z.strictObject({
    ...base,
    kind: z.literal('progress'),
    value,
    total: maybeValue,
    label: z.optional(words.labelOrValue),
    done: z.optional(words.sentenceOrValue),
  });
  const stats = z.strictObject({
    ...base,
    kind: z.literal('stats'),
    query,
    items: oneTo(12, z.strictObject({ ...words.meta.shape, tone: z.optional(words.tone) })),
  });

  const mark = z.enum(['line', 'bar']);
  const chartSeries = z.strictObject({ y: path, type: mark, label, unit: z.optional(z.literal('percent')) });
  const chart = z
    .strictObject({
      ...base,
      kind: z.literal('chart'),
      query,
      rows: maybePath,
      x: path,
      y: z.optional(z.union([path, oneTo(4, path)], 'must be a path, or up to four')),
      type: z.optional(mark),
      series: z.optional(oneTo(4, chartSeries)),
      label: z.optional(label),
      target: maybeValue,
    })
    .check(rule('y', 'a chart has either y or series', ({ y, series }) => (y === undefined) !== !series));

  const view = z.enum(['week', 'month', 'list']);
  const hours = z
    .tuple([wholeNumber(0, 23), wholeNumber(1, 24)])
    .check(z.refine(([from, to]) => to - from >= FEWEST_HOURS, `must span ${FEWEST_HOURS} hours or more`));
  const calendar = z
    .strictObject({
      ...base,
      kind: z.literal('calendar'),
      query,
      events: path,
      map: z.strictObject({
        id: path,
        title: path,
        start: path,
        end: path,
        allDay: maybePath,
        calendar: maybePath,
        tone: maybePath,
        location: maybePath,
      }),
      views: z.optional(oneTo(3, view).check(z.refine(areDistinct, 'names a view twice'))),
      default: z.optional(view),
      hours: z.optional(hours),
    })
    .check(
      rule('default', 'must be one of views', ({ views, default: first }) =>
        views && first ? views.includes(first) : true,
      ),
    );

  const tiles = z.strictObject({
    ...base,
    ...words.tile,
    kind: z.literal('tiles'),
    query,
    items: path,
    tone: maybePath,
    layout: z.optional(z.enum(['grid', 'row', 'strip'])),
    select: z.optional(z.strictObject({ param: words.name, key: path })),
  });

  const panelSeries = z.strictObject({
    id: words.id,
    label,
    y: path,
    kind: z.enum(['area', 'bars']),
    unit: z.optional(z.enum(['percent', 'temp', 'speed'])),
  });
  const seriesPanel = z
    .strictObject({
      ...base,
      kind: z.literal('series-panel'),
      query,
      points: path,
      x: path,
      series: oneTo(4, panelSeries),
      tiles: z.strictObject(words.tile),
      labelEvery: z.optional(wholeNumber(1, 12)),
    })
    .check(rule('series', 'has two of one id', ({ series }) => areDistinct(series.map(({ id }) => id))));

  const hero = z.strictObject({
    ...base,
    kind: z.literal('hero'),
    query,
    icon: words.glyph,
    value: path,
    title: path,
    facts: upTo(8, z.strictObject({ label, path })),
  });

  return [progress, stats, chart, calendar, tiles, seriesPanel, hero];
}
