import { Injectable } from '@nestjs/common';
import { Clock } from '#libs/kernel';
import { Contributions, type Glance } from '../contributions.service.js';
import { nextReadIn } from '../freshness.js';
import type { Patience } from '../kept-answers.service.js';
import { LayoutStore } from '../layout.store.js';
import { edited, type PlacementEdit } from './edit.js';
import { Arrangement, type Placement, placementOf, type Surface } from './placements.js';
import { defaultOf } from './settings.js';
import type { SettingField, StoredValue } from './stored-settings.js';
import { type Catalog, fieldsOf, WidgetCatalog, widgetIn } from './widget-catalog.service.js';
import { viewOf, type WidgetView } from './widget-view.js';

export interface WidgetBoard {
  widgets: WidgetView[];
  /** How long until reading again would bring something new. */
  nextReadMs: number;
}

interface Reading {
  /** When the caller has read them already. */
  glances?: Glance[];
  isRevealed?: (id: string) => boolean;
}

/** Widgets with their bodies. */
@Injectable()
export class WidgetBoards {
  constructor(
    private readonly catalog: WidgetCatalog,
    private readonly contributions: Contributions,
    private readonly layout: LayoutStore,
    private readonly clock: Clock,
  ) {}

  async placed(surface: Surface, patience: Patience, reading: Reading = {}): Promise<WidgetBoard> {
    const glances = reading.glances ?? (await this.contributions.glances(patience));
    const catalog = await this.catalog.read(glances);
    const { shown } = new Arrangement(surface, await this.layout.read(), catalog.widgets);
    return this.draw(catalog, shown, patience, { ...reading, glances });
  }

  /** Each widget as it would start. */
  async gallery(patience: Patience): Promise<WidgetBoard> {
    const glances = await this.contributions.glances(patience);
    const catalog = await this.catalog.read(glances);
    const offered = [...catalog.widgets.values()].filter(({ isOffered }) => isOffered);
    return this.draw(catalog, offered.map(placementOf), patience, { glances });
  }

  /** A placement as it would be with these settings. Nothing is stored. */
  async preview(
    id: string,
    edit: PlacementEdit,
    patience: Patience,
    isRevealed: boolean,
  ): Promise<WidgetBoard> {
    const glances = await this.contributions.glances(patience);
    const catalog = await this.catalog.read(glances);
    const widget = widgetIn(catalog, id);
    const { fields } = await fieldsOf(widget, patience);
    const placement = edited(placementOf(widget), edit, { widget, fields, owner: catalog.owner });
    return this.draw(catalog, [placement], patience, { isRevealed: () => isRevealed });
  }

  /** What a sheet needs to set a widget up. */
  async settingsOf(id: string): Promise<(Omit<SettingField, 'default'> & { default: StoredValue })[]> {
    const catalog = await this.catalog.read(await this.contributions.glances('known'));
    const { fields } = await fieldsOf(widgetIn(catalog, id), 'full');
    return fields.map((field) => ({ ...field, default: defaultOf(field, catalog.owner) }));
  }

  private async draw(
    catalog: Catalog,
    placements: Placement[],
    patience: Patience,
    { glances = [], isRevealed }: Reading,
  ): Promise<WidgetBoard> {
    const drawn = await Promise.all(
      placements.map((one) => viewOf(catalog, one, { patience, isRevealed: isRevealed?.(one.id) ?? false })),
    );
    // A glance that has yet to answer may bring a card.
    const timings = [...drawn.flatMap((one) => one.timings), ...glances.map(({ kept }) => kept)];
    return { widgets: drawn.map(({ view }) => view), nextReadMs: nextReadIn(timings, this.clock.now()) };
  }
}
