import * as z from 'zod/mini';
import { TILE_ICONS, TONES, UNITS } from './display-limits.js';

const STEP = String.raw`[A-Za-z_]\w*(\[\d+\])*`;
const PATH = new RegExp(String.raw`^(\$|${STEP}(\.${STEP})*)?$`);

export function upTo<Item extends z.ZodMiniType>(length: number, item: Item): z.ZodMiniArray<Item> {
  return z.array(item).check(z.maxLength(length));
}

export function oneTo<Item extends z.ZodMiniType>(length: number, item: Item): z.ZodMiniArray<Item> {
  return upTo(length, item).check(z.minLength(1));
}

/** What views and pages share. Schemas are built on first use, so that a plugin's process starts without them. */
// oxlint-disable-next-line typescript/explicit-function-return-type -- Its type is inferred from the schemas.
export function buildVocabulary() {
  const path = z.string().check(z.maxLength(200), z.regex(PATH, 'must be a path such as days[0].high'));
  const id = z
    .string()
    .check(z.regex(/^[a-z][a-z0-9-]{0,39}$/, 'must be up to 40 lower-case letters, digits and -'));
  const tool = z
    .string()
    .check(z.regex(/^[a-z][a-z0-9_]*\.[a-z][a-z0-9_]*$/, 'must be <plugin>.<what>, in lower case'));
  const label = z.string().check(z.minLength(1));
  const labels = z.record(z.string(), z.string());
  const unit = z.enum(UNITS);
  const tone = z.enum(TONES);
  const icon = z.enum(TILE_ICONS);
  const atPath = z.strictObject({ path });
  const constant = z.strictObject({ const: z.union([z.string(), z.number(), z.boolean(), z.null()]) });
  const value = z.union([atPath, constant], 'must be { path } or { const }');
  const anyTone = z.union([tone, value], 'must be a tone, { path } or { const }');
  const glyph = z.union(
    [atPath, z.strictObject({ const: icon })],
    'must be { path }, or { const } with a tile icon',
  );
  const maybePath = z.optional(path);
  const maybeValue = z.optional(value);

  const thresholds = upTo(6, z.strictObject({ atLeast: z.number(), tone }));
  const column = z.strictObject({
    key: path,
    label: z.string(),
    type: z.optional(unit),
    currency: maybeValue,
    bar: z.optional(z.strictObject({ max: value, thresholds: z.optional(thresholds) })),
    pill: z.optional(z.strictObject({ tone: z.optional(anyTone), labels: z.optional(labels) })),
    fit: z.optional(z.enum(['wrap', 'truncate'])),
    hint: maybePath,
  });

  return {
    path,
    maybePath,
    value,
    maybeValue,
    id,
    tool,
    label,
    labels,
    unit,
    tone,
    anyTone,
    icon,
    glyph,
    meta: z.strictObject({ label, value, unit: z.optional(unit) }),
    columns: oneTo(24, column),
    tile: { icon: glyph, value: path, label: path, lines: z.optional(upTo(2, path)) },
  };
}
