import { Injectable } from '@nestjs/common';
import { Contributions } from '../contributions.service.js';
import { LayoutStore } from '../layout.store.js';
import { edited, type PlacementEdit } from './edit.js';
import { Arrangement, type Placement, placementOf, type Surface } from './placements.js';
import { type Catalog, fieldsOf, WidgetCatalog, widgetIn } from './widget-catalog.service.js';

export interface PlacementChanges extends PlacementEdit {
  /** Counted from 0. */
  position?: number;
}

/** Changes where widgets are. The first change to a surface stores the defaults that it was showing. */
@Injectable()
export class WidgetArranger {
  constructor(
    private readonly catalog: WidgetCatalog,
    private readonly contributions: Contributions,
    private readonly layout: LayoutStore,
  ) {}

  async add(surface: Surface, widgetId: string, edit: PlacementEdit): Promise<Placement> {
    const catalog = await this.readCatalog();
    const widget = widgetIn(catalog, widgetId);
    const apply = await editorOf(catalog, widgetId, edit);
    const placement = apply(placementOf(widget));
    const stored = await this.rearrange(surface, catalog, (now) => now.adding(widget, placement));
    return stored.at(-1)!;
  }

  async update(surface: Surface, id: string, changes: PlacementChanges): Promise<Placement> {
    const catalog = await this.readCatalog();
    const { widget } = new Arrangement(surface, await this.layout.read(), catalog.widgets).find(id);
    const apply = await editorOf(catalog, widget, changes);
    const stored = await this.rearrange(surface, catalog, (now) =>
      now.replacing(apply(now.find(id)), changes.position),
    );
    return stored.find((placement) => placement.id === id)!;
  }

  async remove(surface: Surface, id: string): Promise<void> {
    await this.rearrange(surface, await this.readCatalog(), (now) => now.removing(id));
  }

  /** Back to the defaults. */
  async reset(surface: Surface): Promise<void> {
    await this.layout.change(() => ({ [surface]: null }));
  }

  private async rearrange(
    surface: Surface,
    { widgets }: Catalog,
    decide: (now: Arrangement) => Placement[],
  ): Promise<Placement[]> {
    const layout = await this.layout.change((stored) => ({
      [surface]: decide(new Arrangement(surface, stored, widgets)),
    }));
    return layout[surface] ?? [];
  }

  private async readCatalog(): Promise<Catalog> {
    return this.catalog.read(await this.contributions.glances('known'));
  }
}

/** The plugin is asked for its options here, so that no row is locked while it thinks. */
async function editorOf(
  catalog: Catalog,
  widgetId: string,
  edit: PlacementEdit,
): Promise<(placement: Placement) => Placement> {
  const widget = widgetIn(catalog, widgetId);
  const fields = edit.settings ? (await fieldsOf(widget, 'full')).fields : [];
  return (placement) => edited(placement, edit, { widget, fields, owner: catalog.owner });
}
