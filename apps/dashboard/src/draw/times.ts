const MINUTE_MS = 60_000;
const ISO_DATE = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:[\d.]+)?(Z|[+-]\d\d(:?\d\d)?)?)?$/;
const UTC_MIDNIGHT = /T00:00(:00(\.0+)?)?Z$/;
const OFFSET = /(Z|[+-]\d\d(:?\d\d)?)$/i;
const formats = new Map<string, Intl.DateTimeFormat>();

/** What the owner's calendar and clock read. */
export interface WallTime {
  day: string;
  minute: number;
}

export function wallTimeOf(instant: Date, timeZone: string): WallTime {
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat('en-US', {
      timeZone,
      year: 'numeric',
      month: '2-digit',
      day: '2-digit',
      hour: '2-digit',
      minute: '2-digit',
      hourCycle: 'h23',
    });
  formats.set(timeZone, format);
  const parts = Object.fromEntries(format.formatToParts(instant).map(({ type, value }) => [type, value]));
  return {
    day: `${parts.year?.padStart(4, '0')}-${parts.month}-${parts.day}`,
    minute: Number(parts.hour) * 60 + Number(parts.minute),
  };
}

/** For a value that has no unit to declare, and so is known by its form. */
export function isIsoDate(value: unknown): boolean {
  return typeof value === 'string' && ISO_DATE.test(value);
}

/** A Postgres `date` arrives as midnight in UTC. */
export function isDay(text: string): boolean {
  return text.length === 'YYYY-MM-DD'.length || UTC_MIDNIGHT.test(text);
}

/** Among other times of day, midnight in UTC is one more of them, so it is respelled as no day is. */
export function asSeries(xs: unknown[]): unknown[] {
  if (xs.every((x) => typeof x !== 'string' || isDay(x))) return xs;
  return xs.map((x) => (typeof x === 'string' ? x.replace(UTC_MIDNIGHT, 'T00:00+00:00') : x));
}

/** A date, and a time with no offset, are already on the owner's wall. They are parsed as if that were UTC. */
function parse(text: string, isAllDay: boolean): { ms: number; isOnWall: boolean } | undefined {
  if (!/^[1-8]\d{3}-\d\d-\d\d/.test(text)) return undefined;
  const isWholeDay = isAllDay && isDay(text);
  const isZoneless = !isWholeDay && !OFFSET.test(text);
  const ms = Date.parse(isZoneless ? `${text}Z` : text);
  return Number.isNaN(ms) ? undefined : { ms, isOnWall: isWholeDay || isZoneless };
}

export function readTime(text: string, isAllDay: boolean, zone: string): WallTime | undefined {
  const time = parse(text, isAllDay || text.length === 'YYYY-MM-DD'.length);
  return time && wallTimeOf(new Date(time.ms), time.isOnWall ? 'UTC' : zone);
}

/** In milliseconds. A day is read as its start. */
export function readInstant(text: string, zone: string): number | undefined {
  const time = parse(text, true);
  if (!time?.isOnWall) return time?.ms;
  // The first guess can fall on the other side of a change of the clocks.
  return time.ms - offsetAt(time.ms - offsetAt(time.ms, zone), zone);
}

function offsetAt(ms: number, zone: string): number {
  const { day, minute } = wallTimeOf(new Date(ms), zone);
  return Date.parse(day) + (minute - Math.floor(ms / MINUTE_MS)) * MINUTE_MS;
}
