import { Refusal } from '#libs/kernel';
import type { Profile } from './profile.service.js';

const HAS_OFFSET = /[T ]\d.*(Z|[+-]\d\d(:?\d\d)?)$/i;

/** For a sentence to the owner or a model, such as "Tue, 5 Jan 2027, 09:00". */
export function localTime(
  instant: Date,
  { timezone, formats }: Pick<Profile, 'timezone' | 'formats'>,
): string {
  return instant.toLocaleString('en-GB', {
    timeZone: timezone,
    weekday: 'short',
    day: 'numeric',
    month: 'short',
    year: 'numeric',
    hour: formats.time === '12h' ? 'numeric' : '2-digit',
    minute: '2-digit',
    hourCycle: formats.time === '12h' ? 'h12' : 'h23',
  });
}

/** Reads an ISO date and time. Without an offset it is what the clocks show in `zone`, and a bare date is midnight. */
export function parseLocalTime(given: string, zone: string): Date {
  const text = given.trim();
  try {
    const moment = HAS_OFFSET.test(text)
      ? Temporal.Instant.from(text)
      : Temporal.PlainDateTime.from(text).toZonedDateTime(zone);
    return new Date(moment.epochMilliseconds);
  } catch {
    throw new Refusal('invalid', `"${text}" is not a date and time. Write one such as 2027-01-05 09:00.`);
  }
}
