import { Refusal } from '#libs/kernel';
import type { WidgetSize } from '#libs/plugin-sdk';
import type { Placement } from './placements.js';
import { checkedSettings } from './setting-schemas.js';
import { differences, type OwnerFacts } from './settings.js';
import type { SettingField } from './stored-settings.js';
import type { Widget } from './widget.js';

/** What is absent stays as it is, and so does a setting that is not named. Null returns one to its default. */
export interface PlacementEdit {
  size?: WidgetSize;
  settings?: object;
}

interface Rules {
  widget: Widget;
  fields: SettingField[];
  owner: OwnerFacts;
}

export function edited(
  placement: Placement,
  edit: PlacementEdit,
  { widget, fields, owner }: Rules,
): Placement {
  if (edit.size && !widget.sizes.includes(edit.size)) {
    throw new Refusal('invalid', `${widget.title} does not come in the size ${edit.size}.`);
  }
  const size = edit.size ?? placement.size;
  if (!edit.settings) return { ...placement, size };
  const given = checkedSettings(fields, edit.settings, owner.places);
  return { ...placement, size, settings: differences(fields, { ...placement.settings, ...given }, owner) };
}
