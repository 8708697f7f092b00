import type { WidgetSize } from '#libs/plugin-sdk';
import { type PanelState, stateOf, type Timing } from '../freshness.js';
import type { Patience } from '../kept-answers.service.js';
import type { DrawnBody } from './bodies.js';
import type { Placement } from './placements.js';
import { differences, resolved, titleWith } from './settings.js';
import { type Catalog, fieldsOf, widgetIn } from './widget-catalog.service.js';

export interface WidgetView extends Placement {
  plugin: string;
  title: string;
  sizes: WidgetSize[];
  isSensitive: boolean;
  route: string | null;
  state: PanelState;
  body: DrawnBody | null;
  producedAt: Date | null;
  whenEmpty: string | null;
}

/** A sensitive widget is not even asked for its body until it is revealed. */
export async function viewOf(
  catalog: Catalog,
  placement: Placement,
  { patience, isRevealed }: { patience: Patience; isRevealed: boolean },
): Promise<{ view: WidgetView; timings: Timing[] }> {
  const { owner } = catalog;
  const widget = widgetIn(catalog, placement.widget);
  const { fields, isLoading, timing } = await fieldsOf(widget, patience);
  const settings = differences(fields, placement.settings, owner);
  const size = widget.sizes.includes(placement.size) ? placement.size : widget.sizes[0]!;
  const frame = {
    ...placement,
    size,
    settings,
    plugin: widget.plugin,
    title: titleWith(widget.title, fields, settings, owner),
    sizes: widget.sizes,
    isSensitive: widget.sensitive,
    route: widget.route,
    body: null,
    producedAt: null,
    whenEmpty: widget.whenEmpty ?? null,
  };
  if (widget.sensitive && !isRevealed) return { view: { ...frame, state: 'masked' }, timings: [timing] };
  if (isLoading) return { view: { ...frame, state: 'loading' }, timings: [timing] };

  const kept = await widget.readBody({ size, settings: resolved(fields, settings, owner) }, patience);
  const { value: body = null, at: producedAt = null } = kept.good ?? {};
  return { view: { ...frame, state: stateOf(kept), body, producedAt }, timings: [timing, kept] };
}
