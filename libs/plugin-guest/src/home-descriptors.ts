import * as z from 'zod';
import { WIDGET_OPTIONS_MAX, WIDGET_SETTINGS_MAX, WIDGET_SIZES, WIDGET_TITLE_MAX } from '#libs/plugin-sdk';
import { line, list } from './fields.js';

/* What a plugin puts on Home, without the code. */

const MAX_TEXT_SETTING = 120;

export const homeDescriptor = z.object({
  id: line(100),
  title: line(120),
  placement: z.enum(['block', 'glance']).default('block'),
});

const choice = z.object({ value: z.string().max(200), label: line(200) });

/** Null when a function gives them. */
const options = z.preprocess(
  (given) => (typeof given === 'function' ? null : given),
  z.array(choice).min(1).max(WIDGET_OPTIONS_MAX).nullable(),
);

const setting = z.object({
  key: line(40)
    .regex(/^[a-z]\w*$/, 'must be a lower-case letter, then letters, digits or _')
    .refine((key) => !(key in {}), 'must not be a name that every object has'),
  label: line(40),
  hint: line(160).optional(),
});
const inTitle = z.boolean().default(false);

const widgetSetting = z.discriminatedUnion('kind', [
  setting
    .extend({ kind: z.literal('select'), options, default: z.string().optional(), inTitle })
    .refine((given) => offers(given.options, [given.default]), 'has a default that is not an option'),
  setting
    .extend({
      kind: z.literal('multiselect'),
      options,
      default: list(z.string(), WIDGET_OPTIONS_MAX),
      inTitle,
    })
    .refine((given) => offers(given.options, given.default), 'has a default that is not an option'),
  setting.extend({ kind: z.literal('toggle'), default: z.boolean().default(false) }),
  setting.extend({
    kind: z.literal('text'),
    placeholder: z.string().max(MAX_TEXT_SETTING).optional(),
    max: z.int().min(1).max(MAX_TEXT_SETTING).default(60),
    default: z.string().max(MAX_TEXT_SETTING).default(''),
  }),
  setting.extend({ kind: z.literal('place'), multiple: z.boolean().default(false), inTitle }),
  setting.extend({ kind: z.literal('timeFormat') }),
]);

export const widgetDescriptor = z.object({
  id: line(100).regex(/^[\w-]+(\.[\w-]+)+$/, 'must be <plugin>.<name>'),
  title: line(WIDGET_TITLE_MAX),
  sizes: z.array(z.enum(WIDGET_SIZES)).min(1).max(WIDGET_SIZES.length),
  refreshSeconds: z.number().min(60).max(86_400).default(600),
  link: z.object({ page: line(40) }).optional(),
  sensitive: z.boolean().default(false),
  settings: list(widgetSetting, WIDGET_SETTINGS_MAX).refine(
    (settings) => new Set(settings.map(({ key }) => key)).size === settings.length,
    'has two of one key',
  ),
});

export type HomeDescriptor = z.infer<typeof homeDescriptor>;
export type WidgetDescriptor = z.infer<typeof widgetDescriptor>;
export type WidgetSettingDescriptor = z.infer<typeof widgetSetting>;

function offers(choices: { value: string }[] | null, values: (string | undefined)[]): boolean {
  const offered = choices?.map(({ value }) => value);
  return values.every((value) => value === undefined || !offered || offered.includes(value));
}
