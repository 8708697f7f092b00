import { clip } from '#libs/kernel';
import type { WidgetSettingDescriptor } from '#libs/plugin-guest';
import type { ClocksBody, OwnerPlace, WidgetPlace, WidgetRequest } from '#libs/plugin-sdk';
import type { DrawnBody } from './bodies.js';
import type { Widget } from './widget.js';

const MAX_ELSEWHERE = 3;

const SETTINGS: WidgetSettingDescriptor[] = [
  {
    key: 'places',
    kind: 'place',
    label: 'Places',
    hint: 'With none picked, it shows your places that are in other zones.',
    multiple: true,
    inTitle: false,
  },
  {
    key: 'style',
    kind: 'select',
    label: 'Style',
    options: [
      { value: 'digital', label: 'Digital' },
      { value: 'analog', label: 'Analog' },
    ],
    inTitle: false,
  },
  { key: 'time', kind: 'timeFormat', label: 'Times' },
];

interface Whereabouts {
  zone: string;
  places: OwnerPlace[];
}

type Face = ClocksBody['clocks'][number];

/** Both styles tick in the page, so neither is ever due. */
export function worldClock(owner: Whereabouts, now: Date): Widget {
  return {
    id: 'steward.clock',
    plugin: 'steward',
    title: 'World clock',
    sizes: ['small', 'medium'],
    sensitive: false,
    settings: SETTINGS,
    route: null,
    isOffered: true,
    whenEmpty: 'Pick a town to see the time there.',
    readBody: async ({ settings }) => ({
      good: { value: bodyOf(owner, settings), at: now },
      hasFailed: false,
      isPending: false,
    }),
  };
}

function bodyOf({ zone, places }: Whereabouts, settings: WidgetRequest['settings']): DrawnBody | null {
  const picked = (settings.places as WidgetPlace[]).flatMap(faceOf);
  const named = places.flatMap(faceOf);
  const abroad = named.filter((face) => face.zone !== zone);
  const elsewhere = (picked.length > 0 ? picked : abroad).slice(0, MAX_ELSEWHERE);
  const shared = {
    kind: 'clocks',
    home: zone,
    time: (settings.time as ClocksBody['time']) ?? undefined,
  } as const;
  if (settings.style === 'digital') {
    return elsewhere.length > 0 ? { ...shared, clocks: elsewhere, isDigital: true } : null;
  }
  const here = named.find((face) => face.zone === zone) ?? { label: cityOf(zone), zone };
  const others = elsewhere.filter((face) => face.label !== here.label || face.zone !== zone);
  return { ...shared, clocks: [here, ...others] };
}

/** A place with no zone has no time to tell. */
function faceOf({ label, timezone, latitude, longitude }: WidgetPlace): Face[] {
  return timezone ? [{ label: clip(label, 24), zone: timezone, latitude, longitude }] : [];
}

function cityOf(zone: string): string {
  return zone.slice(zone.lastIndexOf('/') + 1).replaceAll('_', ' ');
}
