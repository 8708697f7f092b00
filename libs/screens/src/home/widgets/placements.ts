import { clip, Refusal } from '#libs/kernel';
import type { WidgetSize } from '#libs/plugin-sdk';
import type { StoredSettings } from './stored-settings.js';
import type { Widget } from './widget.js';

export const SURFACES = ['home', 'lock'] as const;
export type Surface = (typeof SURFACES)[number];

const ROOM: Record<Surface, number> = { home: 24, lock: 4 };
const NAMES: Record<Surface, string> = { home: 'Home', lock: 'the lock screen' };
/** Counting those that wait for their plugin to come back. */
const MAX_STORED = 100;

export interface Placement {
  /** The widget's own id, and a number after it for a second placement. Unique on its surface. */
  id: string;
  widget: string;
  size: WidgetSize;
  settings: StoredSettings;
}

type Widgets = Map<string, Widget>;

export function placementOf({ id, sizes }: Widget): Placement {
  return { id, widget: id, size: sizes[0]!, settings: {} };
}

/** One surface's placements, and what they become with each change. */
export class Arrangement {
  /** With those whose plugin is away, which keep their turn. */
  private readonly all: Placement[];
  readonly shown: Placement[];

  constructor(
    private readonly surface: Surface,
    stored: Record<Surface, Placement[] | null>,
    widgets: Widgets,
  ) {
    const canShow = ({ widget: id }: Placement): boolean => {
      const widget = widgets.get(id);
      return widget !== undefined && !(surface === 'lock' && widget.sensitive);
    };
    const candidates = stored[surface] ?? stored.home ?? defaultsOf(widgets);
    this.shown = candidates.filter(canShow).slice(0, ROOM[surface]);
    this.all = stored[surface] ?? this.shown;
  }

  find(id: string): Placement {
    const placement = this.shown.find((candidate) => candidate.id === id);
    if (!placement) throw new Refusal('not-found', `There is no ${clip(id, 110)} on ${NAMES[this.surface]}.`);
    return placement;
  }

  adding(widget: Widget, placement: Placement): Placement[] {
    if (this.surface === 'lock' && widget.sensitive) {
      throw new Refusal('invalid', `${widget.title} is sensitive, so it cannot be on the lock screen.`);
    }
    const room = ROOM[this.surface];
    if (this.shown.length >= room) {
      throw new Refusal(
        'conflict',
        `There is room for ${room} widgets on ${NAMES[this.surface]}. Remove one first.`,
      );
    }
    const forgotten = this.all.length >= MAX_STORED && this.all.find((one) => !this.shown.includes(one));
    return [...this.all.filter((one) => one !== forgotten), { ...placement, id: this.freeId(widget.id) }];
  }

  /** `position` counts the shown placements from 0. One past the end means the end. */
  replacing(changed: Placement, position: number | undefined): Placement[] {
    const old = this.find(changed.id);
    const target = position === undefined ? old : (this.shown[position] ?? this.shown.at(-1)!);
    return this.removing(old.id).toSpliced(this.all.indexOf(target), 0, changed);
  }

  removing(id: string): Placement[] {
    const gone = this.find(id);
    return this.all.filter((placement) => placement !== gone);
  }

  private freeId(widget: string): string {
    const taken = new Set(this.all.map(({ id }) => id));
    let id = widget;
    for (let number = 2; taken.has(id); number++) id = `${widget}-${number}`;
    return id;
  }
}

function defaultsOf(widgets: Widgets): Placement[] {
  return [...widgets.values()].filter(({ isOffered, sensitive }) => isOffered && !sensitive).map(placementOf);
}
