import * as z from 'zod/mini';
import { TILE_ICONS } from './display-limits.js';

const STEP = String.raw`[A-Za-z_]\w*(\[\d+\])*`;
const PATH = new RegExp(String.raw`^(\$|${STEP}(\.${STEP})*)?$`);
const TOOL_NAME = /^[a-z][a-z0-9_]*\.[a-z][a-z0-9_]*$/;
const PAGE_ID = /^[a-z][a-z0-9-]{0,39}$/;

function upTo<Item extends z.ZodMiniType>(length: number, item: Item): z.ZodMiniArray<Item> {
  return z.array(item).check(z.maxLength(length));
}

/** A function, so that a plugin with no views does not pay for building it when its process starts. */
// oxlint-disable-next-line typescript/explicit-function-return-type, typescript/explicit-module-boundary-types -- The descriptor's type is inferred from it.
export function buildViewSchema() {
  const path = z.string().check(z.maxLength(200), z.regex(PATH, 'must be a path such as days[0].high'));
  const label = z.string().check(z.minLength(1));
  const labels = z.record(z.string(), z.string());
  const unit = z.enum(['number', 'currency', 'percent', 'text', 'date']);
  const tone = z.enum(['good', 'warning', 'critical', 'neutral', 'accent']);
  const icon = z.enum(TILE_ICONS);
  const atPath = z.strictObject({ path });
  const constant = z.strictObject({ const: z.union([z.string(), z.number(), z.boolean(), z.null()]) });
  const value = z.union([atPath, constant], 'must be { path } or { const }');
  const glyph = z.union(
    [atPath, z.strictObject({ const: icon })],
    'must be { path }, or { const } with a tile icon',
  );
  const maybePath = z.optional(path);
  const maybeValue = z.optional(value);

  const amounts = { unit: z.optional(unit), currency: maybeValue };
  const figure = z.strictObject({ label, value, ...amounts, tone: z.optional(tone) });
  const metadata = z.optional(upTo(12, z.strictObject({ label, value, unit: z.optional(unit) })));
  const thresholds = upTo(6, z.strictObject({ atLeast: z.number(), tone }));
  const column = z.strictObject({
    key: path,
    label: z.string(),
    type: z.optional(unit),
    currency: maybeValue,
    bar: z.optional(z.strictObject({ max: value, thresholds: z.optional(thresholds) })),
    pill: z.optional(
      z.strictObject({ tone: z.optional(z.union([tone, value])), labels: z.optional(labels) }),
    ),
    fit: z.optional(z.enum(['wrap', 'truncate'])),
    hint: maybePath,
  });
  const pageLink = z.strictObject({ page: z.string().check(z.regex(PAGE_ID, "must be a page's id")) });

  const timeseries = z.strictObject({
    points: path,
    x: path,
    y: path,
    ...amounts,
    label: maybeValue,
    referenceLines: z.optional(upTo(6, z.strictObject({ value, label, tone: z.optional(tone) }))),
    mark: z.optional(z.enum(['min', 'max'])),
    shadeBelow: maybeValue,
    events: z.optional(
      z.strictObject({ path: maybePath, parent: maybePath, at: path, label: path, amount: maybePath }),
    ),
  });
  const table = z.strictObject({
    rows: path,
    columns: upTo(24, column).check(z.minLength(1)),
    summary: z.optional(upTo(12, figure)),
    groupBy: z.optional(z.strictObject({ key: path, labels: z.optional(labels) })),
    empty: z.optional(z.string()),
  });
  const bars = z.strictObject({ bars: path, category: path, value: path, ...amounts });
  const keyvalue = z
    .strictObject({ pairs: z.optional(upTo(24, figure)), from: maybePath })
    .check(z.refine((map) => map.pairs !== undefined || map.from !== undefined, 'needs pairs or from'));
  const tiles = z.strictObject({
    items: path,
    icon: glyph,
    value: path,
    label: path,
    lines: z.optional(upTo(2, path)),
    tone: maybePath,
    empty: z.optional(z.string()),
    notice: z.optional(z.strictObject({ text: path, icon: z.optional(icon), link: z.optional(pageLink) })),
  });
  const document = z
    .strictObject({ kind: maybeValue, text: maybePath, src: maybePath, title: maybeValue, metadata })
    .check(z.refine((map) => map.text !== undefined || map.src !== undefined, 'needs text or src'));
  const diff = z.strictObject({ diff: path, title: maybeValue, metadata });
  const terminal = z.strictObject({
    output: path,
    command: maybeValue,
    exitCode: maybePath,
    elapsedMs: maybePath,
    omittedBytes: maybePath,
    metadata,
  });
  const image = z.strictObject({
    src: path,
    title: maybeValue,
    caption: maybeValue,
    captionLabel: maybeValue,
  });
  const preview = z.strictObject({
    src: path,
    title: maybeValue,
    output: maybePath,
    port: maybePath,
    ports: maybePath,
    awaiting: maybePath,
    reloadsItself: maybePath,
  });
  const nothing = z.strictObject({});

  const common = {
    tool: z.string().check(z.regex(TOOL_NAME, 'must be <plugin>.<what>, in lower case')),
    title: z.optional(label.check(z.maxLength(60))),
  };
  return z.discriminatedUnion('renderer', [
    z.strictObject({ ...common, renderer: z.literal('timeseries'), map: timeseries }),
    z.strictObject({ ...common, renderer: z.literal('table'), map: table }),
    z.strictObject({ ...common, renderer: z.literal('bars'), map: bars }),
    z.strictObject({ ...common, renderer: z.literal('keyvalue'), map: keyvalue }),
    z.strictObject({ ...common, renderer: z.literal('tiles'), map: tiles }),
    z.strictObject({ ...common, renderer: z.literal('document'), map: document }),
    z.strictObject({ ...common, renderer: z.literal('diff'), map: diff }),
    z.strictObject({ ...common, renderer: z.literal('terminal'), map: terminal }),
    z.strictObject({ ...common, renderer: z.literal('image'), map: image }),
    z.strictObject({ ...common, renderer: z.literal('preview'), map: preview }),
    z.strictObject({ ...common, renderer: z.enum(['envelope', 'structured']), map: nothing }),
  ]);
}
