import { z } from 'zod';
import { clip, parseInput, Refusal } from '#libs/kernel';
import { isTimeZone, type OwnerPlace, WIDGET_OPTIONS_MAX, WIDGET_PLACES_MAX } from '#libs/plugin-sdk';
import type { SettingField, StoredSettings, StoredValue } from './stored-settings.js';

const town = z.object({
  label: z.string().min(1).max(60),
  name: z.string().min(1).max(200),
  latitude: z.number().min(-90).max(90),
  longitude: z.number().min(-180).max(180),
  timezone: z.string().max(64).refine(isTimeZone, 'must be an IANA zone').nullable().default(null),
});

/** The values that a setting can hold. While its options cannot be read, any choice passes. */
export function schemaOf(field: SettingField, places: OwnerPlace[]): z.ZodType<StoredValue> {
  switch (field.kind) {
    case 'select':
      return choiceOf(field.options);
    case 'multiselect':
      return z.array(choiceOf(field.options)).max(WIDGET_OPTIONS_MAX);
    case 'toggle':
      return z.boolean();
    case 'text':
      return z
        .string()
        .trim()
        .max(field.max)
        .regex(/^\P{Cc}*$/u, 'must be one line');
    case 'place': {
      const own = z
        .string()
        .refine((id) => places.some((place) => place.id === id), 'is not one of your places');
      const place = z.union([own, town], 'must be the id of one of your places, or a town');
      return field.multiple ? z.array(place).max(WIDGET_PLACES_MAX) : place;
    }
    case 'timeFormat':
      return z.enum(['12h', '24h']);
  }
}

/** What the owner sent, or a refusal. Null, which returns a setting to its default, passes for any. */
export function checkedSettings(fields: SettingField[], given: object, places: OwnerPlace[]): StoredSettings {
  const entries = Object.entries(given).map(([key, value]) => {
    const field = fields.find((candidate) => candidate.key === key);
    if (!field) throw new Refusal('invalid', `This widget has no setting ${clip(key, 40)}.`);
    return [key, parseInput(`The setting ${key}`, schemaOf(field, places).nullable(), value)];
  });
  return Object.fromEntries(entries);
}

function choiceOf(options: { value: string }[] | null): z.ZodType<string> {
  const isOffered = (given: string): boolean => options?.some(({ value }) => value === given) ?? true;
  return z.string().max(200).refine(isOffered, 'is not one of its options');
}
