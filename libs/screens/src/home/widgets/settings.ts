import type { OwnerFormats, OwnerPlace, WidgetPlace, WidgetSettingValue } from '#libs/plugin-sdk';
import { schemaOf } from './setting-schemas.js';
import type { PlaceChoice, SettingField, StoredSettings, StoredValue } from './stored-settings.js';

export interface OwnerFacts {
  /** Home comes first. */
  places: OwnerPlace[];
  timeFormat: OwnerFormats['time'];
}

export function defaultOf(field: SettingField, { places }: OwnerFacts): StoredValue {
  switch (field.kind) {
    case 'select':
      return [field.default, field.options?.[0]?.value].find((value) => isOffered(field, value)) ?? null;
    case 'multiselect':
      return inOrderOffered(field, field.default);
    case 'toggle':
    case 'text':
      return field.default;
    case 'place':
      if (field.multiple) return [];
      return field.startsNowhere ? null : (places[0]?.id ?? null);
    case 'timeFormat':
      return null;
  }
}

/** What of the stored settings still holds and differs from the defaults. The plugin may have changed since. */
export function differences(
  fields: SettingField[],
  stored: StoredSettings,
  owner: OwnerFacts,
): StoredSettings {
  const entries = fields.flatMap((field) => {
    const value = stillValid(field, stored[field.key], owner);
    const isDefault =
      value === undefined || JSON.stringify(value) === JSON.stringify(defaultOf(field, owner));
    return isDefault ? [] : [[field.key, value]];
  });
  return Object.fromEntries(entries);
}

/** A value for every key, as `produce` reads it. `chosen` has been through `differences`. */
export function resolved(
  fields: SettingField[],
  chosen: StoredSettings,
  owner: OwnerFacts,
): Record<string, WidgetSettingValue> {
  const entries = fields.map((field) => {
    const value = chosen[field.key] ?? defaultOf(field, owner);
    if (field.kind === 'timeFormat') return [field.key, value ?? owner.timeFormat];
    if (field.kind !== 'place') return [field.key, value];
    const places = placesOf(value, owner);
    return [field.key, field.multiple ? places : (places[0] ?? null)];
  });
  return Object.fromEntries(entries);
}

/** Such as "Weather · Work". */
export function titleWith(
  title: string,
  fields: SettingField[],
  chosen: StoredSettings,
  owner: OwnerFacts,
): string {
  const names = fields.map((field) => {
    const value = chosen[field.key];
    if (value === undefined || !('inTitle' in field) || !field.inTitle) return '';
    const values = [value].flat();
    const picked =
      field.kind === 'place'
        ? placesOf(value, owner)
        : (field.options ?? []).filter((option) => values.includes(option.value));
    return picked.map(({ label }) => label).join(', ');
  });
  return [title, ...names.filter(Boolean)].join(' · ');
}

/** A list loses only its withdrawn choices, unless that leaves none. */
function stillValid(
  field: SettingField,
  value: StoredValue | undefined,
  owner: OwnerFacts,
): StoredValue | undefined {
  const schema = schemaOf(field, owner.places);
  if (!Array.isArray(value) || value.length === 0) return schema.safeParse(value).data;
  const left = value.filter((item) => schema.safeParse([item]).success);
  if (left.length === 0) return undefined;
  return field.kind === 'multiselect' ? inOrderOffered(field, left as string[]) : left;
}

/** So that the same choices, ticked in another order, are the same setting. */
function inOrderOffered({ options }: { options: { value: string }[] | null }, values: string[]): string[] {
  return options?.map(({ value }) => value).filter((value) => values.includes(value)) ?? values;
}

function isOffered({ options }: { options: { value: string }[] | null }, value: string | undefined): boolean {
  return value !== undefined && (options?.some((option) => option.value === value) ?? true);
}

/** Without the address, which only a plugin that asked for the owner's places may read. */
function placesOf(value: StoredValue, { places }: OwnerFacts): WidgetPlace[] {
  const choices = (value === null ? [] : [value].flat()) as PlaceChoice[];
  return choices.flatMap((choice): WidgetPlace[] => {
    if (typeof choice !== 'string') return [{ id: null, ...choice }];
    return places.filter(({ id }) => id === choice).map(({ address: _address, ...place }) => place);
  });
}
