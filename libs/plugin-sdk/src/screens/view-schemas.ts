import * as z from 'zod/mini';
import { buildVocabulary, upTo } from './vocabulary-schemas.js';

// oxlint-disable-next-line typescript/explicit-function-return-type -- Its type is inferred from the schemas.
export function buildViewSchema() {
  const words = buildVocabulary();
  const { path, maybePath, value, maybeValue, label, labels, unit, tone, icon, columns } = words;
  const amounts = { unit: z.optional(unit), currency: maybeValue };
  const figure = z.strictObject({ label, value, ...amounts, tone: z.optional(tone) });
  const metadata = z.optional(upTo(12, words.meta));
  const pageLink = z.strictObject({ page: words.id });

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
    columns,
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
    ...words.tile,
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
    tool: words.tool,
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
