import * as z from 'zod/mini';
import { type ComponentSchema, type PageWords, rule } from './page-part-schemas.js';
import { upTo } from './vocabulary-schemas.js';

export function storiesSchema(words: PageWords): ComponentSchema {
  const { path, value, label, sentence, name, route, when, yes } = words;
  const maybeLabel = z.optional(label);
  const arg = z.union(
    [value, words.row, z.strictObject({ item: path })],
    'must be { path }, { const }, { row } or { item }',
  );
  const args = z.record(z.string(), arg);

  const way = z
    .strictObject({
      ...words.call,
      args: z.optional(args),
      each: words.maybePath,
      hint: maybeLabel,
      group: maybeLabel,
      when,
      hides: yes,
      undo: z.optional(z.strictObject({ tool: words.tool, label, args })),
    })
    .check(
      rule('hides', 'is needed for undo', ({ hides, undo }) => hides ?? !undo),
      rule(
        'each',
        'is needed for an { item } argument',
        (given) =>
          given.each !== undefined || Object.values(given.args ?? {}).every((ref) => !('item' in ref)),
      ),
    );
  const wayOut = z
    .strictObject({ label, to: z.optional(route), set: z.optional(z.record(name, z.string())) })
    .check(z.refine(({ to, set }) => !to !== !set, 'needs either to or set'));
  const emptyState = z.strictObject({
    when: words.condition,
    title: label,
    text: z.optional(sentence),
    warm: yes,
    actions: z.optional(upTo(3, wayOut)),
  });
  const link = { label, to: route, when };
  const context = z.strictObject({ title: value, text: value, suggestions: z.optional(upTo(3, sentence)) });

  return z.strictObject({
    ...words.base,
    kind: z.literal('stories'),
    query: words.query,
    rows: path,
    groups: z.optional(z.strictObject({ param: name, label: maybeLabel })),
    ways: z.optional(upTo(8, way)),
    ask: z.optional(z.strictObject({ ...link, context: z.optional(context) })),
    edition: z.optional(z.strictObject(link)),
    param: z.optional(name),
    emptyStates: z.optional(upTo(6, emptyState)),
  });
}
