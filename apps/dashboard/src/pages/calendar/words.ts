import { calendarDay, timeOf } from '../../ui/dates';
import type { Schemas } from '../../api/client';
import { queryClient } from '../../api/queries';
import type { CalendarEvent } from './events';

/** A minute of the owner's day, in their format. */
export function clockOf(minute: number): string {
  const profile = queryClient.getQueryData<Schemas['ProfileDto']>(['profile'])!;
  return timeOf(new Date(minute * 60_000), { ...profile, timezone: 'UTC' });
}

export function partOf(day: string, options: Intl.DateTimeFormatOptions): string {
  return new Date(day).toLocaleDateString(undefined, { ...options, timeZone: 'UTC' });
}

export function spanOf({ start, end, lastDay, isAllDay }: CalendarEvent): string {
  const first = calendarDay(start.day);
  const isOneDay = lastDay === start.day;
  if (isAllDay) return isOneDay ? first : `${first} – ${calendarDay(lastDay)}`;
  const until = isOneDay ? clockOf(end.minute) : `${calendarDay(end.day)}, ${clockOf(end.minute)}`;
  return `${first}, ${clockOf(start.minute)} – ${until}`;
}
