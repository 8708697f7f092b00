import { type Rules, WEEKDAYS } from '../settings/settings.js';

export function nextDayEnd({ dayEnd, timezone }: Rules, after: Date): Date {
  const today = dayOf(after, timezone);
  const tonight = instantAt(today, dayEnd, timezone);
  return tonight > after ? tonight : instantAt(today.add({ days: 1 }), dayEnd, timezone);
}

export function nextRecap({ recapDay, recapTime, timezone }: Rules, after: Date): Date {
  const today = dayOf(after, timezone);
  const day = today.add({ days: WEEKDAYS.indexOf(recapDay) + 1 - today.dayOfWeek });
  const thisWeek = instantAt(day, recapTime, timezone);
  return thisWeek > after ? thisWeek : instantAt(day.add({ weeks: 1 }), recapTime, timezone);
}

/**
 * When the quiet hours that `instant` falls in are over. They are compared as instants and not as readings of
 * the clock, so the hour that autumn repeats does not begin them again.
 */
export function quietUntil({ quietHours, timezone }: Rules, instant: Date): Date | undefined {
  if (!quietHours) return undefined;
  const { from, until } = quietHours;
  const today = dayOf(instant, timezone);
  const spans = [today.subtract({ days: 1 }), today].map((day) => ({
    start: instantAt(day, from, timezone),
    end: instantAt(day.add({ days: until < from ? 1 : 0 }), until, timezone),
  }));
  return spans.find(({ start, end }) => start <= instant && instant < end)?.end;
}

function dayOf(instant: Date, timeZone: string): Temporal.PlainDate {
  return Temporal.Instant.fromEpochMilliseconds(instant.getTime()).toZonedDateTimeISO(timeZone).toPlainDate();
}

function instantAt(day: Temporal.PlainDate, plainTime: string, timeZone: string): Date {
  return new Date(day.toZonedDateTime({ timeZone, plainTime }).epochMilliseconds);
}
