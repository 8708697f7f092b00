import { z } from 'zod';
import {
  type ClocksBody,
  isAssetKey,
  isTimeZone,
  type ListBody,
  TONES,
  WIDGET_ITEMS_MAX,
  WIDGET_LINE_MAX,
  WIDGET_ROWS_MAX,
  WIDGET_TEXT_MAX,
  WIDGET_VALUE_MAX,
  type WidgetBody,
  type WidgetSize,
} from '#libs/plugin-sdk';
import { checked, firstOf, icon, line, maybe, shortLine, trend } from '../answer-fields.js';

const MAX_DENSE_ROWS = 5;
const MAX_CLOCKS = 4;

/** A body as the dashboard gets it. A row's image comes with it, since a locked browser can fetch none. */
export type DrawnBody =
  | Exclude<WidgetBody, ListBody | ClocksBody>
  | (Omit<ListBody, 'rows'> & { rows: (ListBody['rows'][number] & { imageUrl?: string })[] })
  | (ClocksBody & { isDigital?: boolean });

const value = line(WIDGET_VALUE_MAX);
const tone = maybe(z.enum(TONES));
const zone = z.string().max(64).refine(isTimeZone, 'must be an IANA zone');

function someOf<T>(limit: number, item: z.ZodType<T>): z.ZodType<T[]> {
  return firstOf(limit, item).refine((items) => items.length > 0, 'has nothing that can be drawn');
}

const row = z.object({
  title: line(120),
  sub: shortLine,
  side: maybe(line(24)),
  tone,
  image: maybe(z.object({ asset: z.string().refine(isAssetKey) })),
});

const tile = z.object({ label: line(WIDGET_LINE_MAX), icon, value });

const face = z
  .object({
    label: line(24),
    zone,
    latitude: maybe(z.number().min(-90).max(90)),
    longitude: maybe(z.number().min(-180).max(180)),
  })
  .transform(({ latitude, longitude, ...named }) =>
    latitude === undefined || longitude === undefined ? named : { ...named, latitude, longitude },
  );

const body: z.ZodType<WidgetBody> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('stat'), value, icon, caption: shortLine, trend, foot: shortLine }),
  z.object({
    kind: z.literal('list'),
    rows: someOf(MAX_DENSE_ROWS, row),
    more: shortLine,
    max: maybe(z.literal([WIDGET_ROWS_MAX, MAX_DENSE_ROWS])),
    wrap: maybe(z.boolean()),
  }),
  z.object({
    kind: z.literal('strip'),
    items: someOf(WIDGET_ITEMS_MAX, tile),
    icon,
    value: maybe(value),
    caption: shortLine,
  }),
  z.object({
    kind: z.literal('progress'),
    value,
    ratio: z.number().transform((ratio) => Math.min(1, Math.max(0, ratio))),
    caption: shortLine,
    foot: shortLine,
    tone,
  }),
  z.object({ kind: z.literal('text'), text: line(WIDGET_TEXT_MAX), icon, sub: shortLine }),
  z.object({
    kind: z.literal('clocks'),
    home: zone,
    clocks: someOf(MAX_CLOCKS, face),
    time: maybe(z.enum(['12h', '24h'])),
  }),
]);

/** Throws for an answer that cannot be drawn. */
export function checkedBody(answer: unknown, size: WidgetSize): WidgetBody | null {
  const given = checked(body, answer);
  if (given?.kind !== 'list') return given;
  if (size === 'medium') return { ...given, rows: given.rows.slice(0, given.max ?? WIDGET_ROWS_MAX) };
  const rows = given.rows.slice(0, WIDGET_ROWS_MAX).map((one) => ({ ...one, sub: undefined }));
  return { ...given, rows };
}
