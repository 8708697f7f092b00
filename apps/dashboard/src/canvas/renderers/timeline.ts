import type { Path, Unit, ValueRef } from '#libs/plugin-sdk';
import { asSeries, isDay } from '../../draw/times';
import { instantOf, inUnit } from '../../draw/units';
import { asNumber, asText, at, rowsAt, textAt } from '../../draw/values';
import { calendarDay, dayOf, timeOf } from '../../ui/dates';
import type { MapOf } from './parts';

const DAY_MS = 86_400_000;
const MAX_EVENTS = 100;

export interface Line {
  y: Path;
  label?: ValueRef;
  unit?: Unit;
}

/** `canvas.show` can draw more than one line. */
export type TimeseriesMap = MapOf<'timeseries'> & { more?: Line[] };

export interface Point {
  /** Where it is along the axis. */
  place: number;
  x: unknown;
  /** One for each line. */
  values: (number | null)[];
}

export interface Happening {
  place: number | undefined;
  at: unknown;
  label: string;
  amount: unknown;
}

export interface Timeline {
  points: Point[];
  events: Happening[];
  tickOf: (place: number) => string;
}

/** Dates and numbers are placed by their value, and anything else by its turn. */
export function timelineOf(items: unknown[], lines: Line[], map: TimeseriesMap, data: unknown): Timeline {
  const xs = asSeries(items.map((item) => at(item, map.x)));
  const scale = [instantOf, asNumber].find((read) => xs.every((x) => read(x) !== undefined));
  const points = items
    .map((item, index) => ({
      place: scale?.(xs[index]) ?? index,
      x: xs[index],
      values: lines.map(({ y }) => asNumber(at(item, y)) ?? null),
    }))
    .toSorted((a, b) => a.place - b.place);
  const placeOf = (x: unknown): number | undefined =>
    scale ? scale(x) : points.find((point) => point.x === x)?.place;

  const { path, parent } = map.events ?? {};
  const found = [
    ...rowsAt(data, path).map((event) => ({ event, x: undefined })),
    ...items.flatMap((item, index) => rowsAt(item, parent).map((event) => ({ event, x: xs[index] }))),
  ];
  const kept = found.slice(0, MAX_EVENTS);
  const times = asSeries([...xs, ...kept.map(({ event, x }) => at(event, map.events?.at) ?? x)]).slice(
    xs.length,
  );
  const events = kept.map(({ event }, index) => {
    const when = times[index];
    return {
      place: placeOf(when),
      at: when,
      label: textAt(event, map.events?.label),
      amount: at(event, map.events?.amount),
    };
  });

  const span = (points.at(-1)?.place ?? 0) - (points[0]?.place ?? 0);
  const tickOf = (place: number): string => {
    const x = asText(points.find((point) => point.place === place)?.x);
    if (scale !== instantOf) return x;
    if (isDay(x)) return calendarDay(x);
    return span <= DAY_MS ? timeOf(new Date(place)) : dayOf(new Date(place));
  };
  return { points, events: events.toSorted((a, b) => (a.place ?? 0) - (b.place ?? 0)), tickOf };
}

export function labelOf(x: unknown): string {
  return inUnit(x, 'date');
}

/** At most about `count` of the points, evenly spread and with both ends. */
export function thinned(points: Point[], count: number): Point[] {
  if (points.length <= count) return points;
  const step = (points.length - 1) / (count - 1);
  return Array.from({ length: count }, (_, index) => points[Math.round(index * step)]!);
}

/** Of the first line. */
export function extremeOf(points: Point[], which: 'min' | 'max'): Point | undefined {
  const sign = which === 'min' ? 1 : -1;
  const known = points.filter(({ values }) => values[0] !== null);
  return known.toSorted((a, b) => sign * (a.values[0]! - b.values[0]!))[0];
}
