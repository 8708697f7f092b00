import type { CalendarMap } from '#libs/plugin-sdk';
import { readTime, type WallTime } from '../../draw/times';
import { asNumber, at, textAt } from '../../draw/values';
import { addDays } from './days';

export const DAY_MINUTES = 24 * 60;
/** The least that an event is drawn as, so that its title fits. */
const LEAST_MINUTES = 30;
const TONES = 4;

export interface CalendarEvent {
  key: string;
  title: string;
  calendar: string;
  location: string;
  tone: number;
  isAllDay: boolean;
  start: WallTime;
  end: WallTime;
  lastDay: string;
}

/** The minutes of one day that an event takes. */
export interface Slot {
  event: CalendarEvent;
  from: number;
  to: number;
}

export interface PlacedSlot extends Slot {
  lane: number;
  lanes: number;
}

/** Leaves out an event whose start is no date. */
export function eventsOf(rows: unknown[], map: CalendarMap, zone: string): CalendarEvent[] {
  return rows.flatMap((row, index) => {
    const startText = textAt(row, map.start);
    const isAllDay = at(row, map.allDay) === true || startText.length === 'YYYY-MM-DD'.length;
    const start = readTime(startText, isAllDay, zone);
    if (!start) return [];
    const end = readTime(textAt(row, map.end), isAllDay, zone) ?? start;
    const lastDay = end.minute === 0 ? addDays(end.day, -1) : end.day;
    return {
      key: `${textAt(row, map.id)} ${index}`,
      title: textAt(row, map.title) || 'Untitled',
      calendar: textAt(row, map.calendar),
      location: textAt(row, map.location),
      tone: Math.abs(Math.trunc(asNumber(at(row, map.tone)) ?? 0)) % TONES,
      isAllDay,
      start,
      end,
      lastDay: lastDay < start.day ? start.day : lastDay,
    };
  });
}

/** Whole days first, then by their start. */
export function slotsOn(day: string, events: CalendarEvent[]): Slot[] {
  return events
    .filter(({ start, lastDay }) => start.day <= day && day <= lastDay)
    .map((event) => {
      const { start, end, isAllDay } = event;
      const from = isAllDay || start.day < day ? 0 : start.minute;
      const to = isAllDay || end.day > day ? DAY_MINUTES : end.minute;
      // When the clocks go back, an event can end at an earlier time of day than it began.
      return { event, from, to: Math.max(from, to) };
    })
    .toSorted((a, b) => a.from - b.from || b.to - a.to);
}

export function takesWholeDay({ from, to }: Slot): boolean {
  return from === 0 && to === DAY_MINUTES;
}

/** Clips slots to the minutes in view, and sets those that overlap side by side. */
export function placeSlots(slots: Slot[], first: number, last: number): PlacedSlot[] {
  const placed: PlacedSlot[] = [];
  let cluster: PlacedSlot[] = [];
  let laneEnds: number[] = [];
  for (const slot of slots) {
    const from = Math.min(Math.max(slot.from, first), last - LEAST_MINUTES);
    const to = Math.min(Math.max(slot.to, from + LEAST_MINUTES), last);
    if (laneEnds.every((end) => end <= from)) {
      cluster = [];
      laneEnds = [];
    }
    const free = laneEnds.findIndex((end) => end <= from);
    const lane = free === -1 ? laneEnds.length : free;
    laneEnds[lane] = to;
    const member = { event: slot.event, from, to, lane, lanes: 1 };
    cluster.push(member);
    placed.push(member);
    for (const other of cluster) other.lanes = laneEnds.length;
  }
  return placed;
}
