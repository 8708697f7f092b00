import { z } from 'zod';
import { HOME_CARD_VALUE_MAX, HOME_GLANCE_MAX } from '#libs/plugin-sdk';
import { firstOf, icon, line, maybe, shortLine, trend } from './answer-fields.js';

const MAX_STATS = 6;
const MAX_ROWS = 12;

const tone = maybe(z.enum(['good', 'warning', 'critical']));

export const glanceAnswer = z.object({
  icon,
  text: line(HOME_GLANCE_MAX),
  link: maybe(z.object({ route: z.object({ page: z.string().max(40) }) })),
  card: maybe(z.object({ value: line(HOME_CARD_VALUE_MAX), caption: shortLine, trend, foot: shortLine })),
});

const stat = z.object({ label: line(40), value: line(24), note: maybe(line(80)), tone });
const row = z.object({ title: line(120), sub: maybe(line(120)), side: maybe(line(24)), tone });

export const blockAnswer = z.object({
  title: maybe(line(120)),
  note: maybe(line(240)),
  stats: firstOf(MAX_STATS, stat).default([]),
  rows: firstOf(MAX_ROWS, row).default([]),
  rowsTitle: maybe(line(60)),
  // Whatever might have been meant as a yes masks it.
  sensitive: z.coerce.boolean().default(false),
});

export type GlanceAnswer = z.infer<typeof glanceAnswer>;
export type BlockAnswer = z.infer<typeof blockAnswer>;
