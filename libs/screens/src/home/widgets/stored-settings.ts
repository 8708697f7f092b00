import type { Town } from '#libs/owner';
import type { WidgetSettingDescriptor } from '#libs/plugin-guest';

/** A setting whose options have been read. They are null only when the plugin could not give them. */
export type SettingField = WidgetSettingDescriptor & {
  /** A plugin that did not ask for the owner's places learns of one only when they pick it. */
  startsNowhere?: boolean;
};

/** One of the owner's places is kept by its id, so that it can be renamed or moved. */
export type PlaceChoice = string | Town;
export type StoredValue = string | boolean | PlaceChoice | PlaceChoice[] | null;
export type StoredSettings = Record<string, StoredValue>;
