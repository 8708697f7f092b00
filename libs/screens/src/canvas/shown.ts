import { z } from 'zod';
import { describeIssues } from '#libs/kernel';
import { TONES, UNITS } from '#libs/plugin-sdk';

const MAX_ROWS = 200;

const label = z.string().max(200);
const unit = z.enum(UNITS).optional();
const tone = z.enum(TONES).optional();
const currency = z
  .string()
  .regex(/^[A-Za-z]{3}$/, 'must be a code such as EUR')
  .optional();
const cell = z.union([z.string().max(2_000), z.number(), z.boolean(), z.null()]);

function some<Item extends z.ZodType>(most: number, item: Item): z.ZodArray<Item> {
  return z.array(item).min(1).max(most);
}

const DATA = {
  timeseries: z
    .strictObject({
      x: some(MAX_ROWS, z.union([label, z.number()])),
      series: some(6, z.strictObject({ label, values: some(MAX_ROWS, z.number().nullable()), unit })),
      currency,
      referenceLines: z
        .array(z.strictObject({ value: z.number(), label, tone }))
        .max(4)
        .optional(),
    })
    .refine(
      ({ x, series }) => series.every(({ values }) => values.length === x.length),
      'each series needs one value for each x',
    ),
  table: z
    .strictObject({
      columns: some(12, z.strictObject({ label, unit, currency })),
      rows: z.array(z.array(cell)).max(MAX_ROWS),
      empty: label.optional(),
    })
    .refine(
      ({ columns, rows }) => rows.every((row) => row.length === columns.length),
      'each row needs one cell for each column',
    ),
  bars: z.strictObject({
    bars: some(
      MAX_ROWS,
      z.strictObject({ label, value: z.number(), max: z.number().positive().optional(), tone }),
    ),
    unit,
    currency,
  }),
  keyvalue: z.strictObject({ pairs: some(24, z.strictObject({ label, value: cell, unit, currency, tone })) }),
  document: z.strictObject({ text: z.string().min(1).max(20_000), title: label.optional() }),
  structured: z.strictObject({
    value: z.unknown().refine((value) => value !== undefined, 'is missing'),
  }),
};

type Renderer = keyof typeof DATA;

/** What an agent asked `canvas.show` to draw. */
export type Shown = {
  [Name in Renderer]: { renderer: Name; title?: string; data: z.infer<(typeof DATA)[Name]> };
}[Renderer];

/** The model is offered only the outline of each shape, and learns the rest from a refusal. */
const SHAPES: Record<Renderer, string> = {
  timeseries:
    '{x: [date, label or number], series: [{label, values: [number], unit?}], currency?, referenceLines?: [{value, label, tone?}]}',
  table: '{columns: [{label, unit?, currency?}], rows: [[cell]], empty?}',
  bars: '{bars: [{label, value, max?, tone?}], unit?, currency?}',
  keyvalue: '{pairs: [{label, value, unit?, currency?, tone?}]}',
  document: '{text: Markdown, title?}',
  structured: '{value}',
};

const MAX_ISSUES = 5;

export const showInput = z
  .object({
    renderer: z.enum(Object.keys(DATA) as Renderer[]),
    title: z.string().max(60).optional(),
    data: z.looseObject({}),
  })
  .superRefine(({ renderer, data }, context) => {
    const { error } = DATA[renderer].safeParse(data);
    if (!error) return;
    const faults = describeIssues({ issues: error.issues.slice(0, MAX_ISSUES) });
    const message = `${faults}. For ${renderer} it is ${SHAPES[renderer]}`;
    context.addIssue({ code: 'custom', path: ['data'], message });
  });

/** Stored arguments can stop fitting, as when a secret is scrubbed from them. */
export function shownBy(args: unknown): Shown {
  const shown = showInput.safeParse(args).data as Shown | undefined;
  return shown ?? { renderer: 'structured', data: { value: args ?? null } };
}
