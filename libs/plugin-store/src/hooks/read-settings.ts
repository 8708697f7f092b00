import { z } from 'zod';
import { valueSchemaOf } from '#libs/hook-settings';
import { HOOK_LIMITS, HOOK_SETTING_TYPES, type HookSetting } from '#libs/plugin-guest';
import { FLAG, matching, oneOf, text, wholeNumber } from './rules.js';
import type { Rule, Section } from './section.js';

const KEY = matching(/^[a-z][\w.-]{0,99}$/i, 'up to 100 letters, digits, _, . and -', 'home_town');
const OPTIONS: Rule<string[]> = {
  schema: z
    .array(z.string().min(1).max(200))
    .min(1)
    .max(HOOK_LIMITS.options)
    .transform((options) => [...new Set(options)]),
  must: `a list of 1 to ${HOOK_LIMITS.options} short texts`,
  example: '[metric, imperial]',
  isText: true,
};

/** The fields under `settings_schema`. */
export function readSettings(top: Section): HookSetting[] {
  const list = { noun: 'Setting', limit: HOOK_LIMITS.settings, example: 'key: home_town' };
  const settings: HookSetting[] = [];
  for (const section of top.items('settings_schema', list)) {
    const setting = settingOf(section);
    if (!setting) continue;
    if (settings.some(({ key }) => key === setting.key)) {
      section.fault('key', `repeats the key ${setting.key}.`, 'Give each setting a key of its own.');
    }
    settings.push(setting);
  }
  return settings;
}

function settingOf(section: Section): HookSetting | undefined {
  const key = section.required('key', KEY);
  const type = section.required('type', oneOf(HOOK_SETTING_TYPES, 'string'));
  const label = section.optional('label', text(200, 'Home town'));
  const description = section.optional('description', text(2_000, 'Where you live')) ?? '';
  if (!type) return undefined;

  const hasOptions = type === 'select' || type === 'multi_select';
  const options = hasOptions ? section.required('options', OPTIONS) : [];
  const bounds = type === 'integer' ? boundsOf(section) : {};
  if (!key || !options) return undefined;
  const setting = { key, type, label: label || key, description, options, ...bounds };
  const fallback = defaultOf(section, setting);
  section.finish();
  return fallback === undefined ? setting : { ...setting, default: fallback };
}

function boundsOf(section: Section): Pick<HookSetting, 'min' | 'max'> {
  const [min, max] = [section.optional('min', wholeNumber(1)), section.optional('max', wholeNumber(100))];
  if (min === undefined || max === undefined || min <= max) return { min, max };
  section.fault('min', `has a min of ${min}, above its max of ${max}.`, 'Swap the two.');
  return {};
}

function defaultOf(section: Section, setting: HookSetting): HookSetting['default'] {
  const { type, options, min, max } = setting;
  if (type === 'boolean') return section.optional('default', FLAG);
  const { schema, must } = valueSchemaOf(setting);
  const one = type === 'integer' ? String(min ?? max ?? 1) : (options[0] ?? '"some text"');
  const example = type === 'string_list' || type === 'multi_select' ? `[${one}]` : one;
  const value = section.optional('default', { schema, must, example, isText: type !== 'integer' });
  if (type !== 'password') return value;
  if (value) section.warn('default', 'A password has no default. Enter it in the settings of the plugin.');
  return undefined;
}
