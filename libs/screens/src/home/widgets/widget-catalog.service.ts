import { Injectable } from '@nestjs/common';
import { clip, Clock, Refusal } from '#libs/kernel';
import { PlacesService, ProfileService } from '#libs/owner';
import type { Glance } from '../contributions.service.js';
import type { Timing } from '../freshness.js';
import type { Patience } from '../kept-answers.service.js';
import { glanceCard } from './glance-card.js';
import { PluginWidgets } from './plugin-widgets.service.js';
import type { OwnerFacts } from './settings.js';
import type { SettingField } from './stored-settings.js';
import type { Widget } from './widget.js';
import { worldClock } from './world-clock.js';

/** What can be placed at this moment, and what its settings are read against. */
export interface Catalog {
  widgets: Map<string, Widget>;
  owner: OwnerFacts;
}

@Injectable()
export class WidgetCatalog {
  constructor(
    private readonly declared: PluginWidgets,
    private readonly places: PlacesService,
    private readonly profile: ProfileService,
    private readonly clock: Clock,
  ) {}

  async read(glances: Glance[]): Promise<Catalog> {
    const places = await this.places.list();
    const { timezone: zone, formats } = this.profile.current();
    const widgets = new Map(this.declared.list().map((widget) => [widget.id, widget]));
    for (const glance of glances) {
      if (!widgets.has(glance.id)) widgets.set(glance.id, glanceCard(glance));
    }
    const clock = worldClock({ zone, places }, this.clock.now());
    widgets.set(clock.id, clock);
    return { widgets, owner: { places, timeFormat: formats.time } };
  }
}

export function widgetIn({ widgets }: Catalog, id: string): Widget {
  const widget = widgets.get(id);
  if (!widget) throw new Refusal('not-found', `There is no widget ${clip(id, 100)}.`);
  return widget;
}

/** A widget's settings with their options. `isLoading` while some options have yet to be given at all. */
export async function fieldsOf(
  widget: Widget,
  patience: Patience,
): Promise<{ fields: SettingField[]; isLoading: boolean; timing: Timing }> {
  const read = await Promise.all(
    widget.settings.map(async (field) => {
      if (!('options' in field) || field.options) return { field };
      const kept = await widget.readOptions?.(field.key, patience);
      return { field: { ...field, options: kept?.good?.value ?? null }, kept };
    }),
  );
  return {
    fields: read.map(({ field }) => field),
    isLoading: read.some(({ kept }) => kept && !kept.good && !kept.hasFailed),
    timing: { isPending: read.some(({ kept }) => kept?.isPending) },
  };
}
