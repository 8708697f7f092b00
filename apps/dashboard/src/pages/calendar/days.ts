/* A day is `YYYY-MM-DD` on the owner's wall. Days are counted in UTC, where every one has 24 hours. */

const DAY_MS = 86_400_000;

export function addDays(day: string, count: number): string {
  return new Date(Date.parse(day) + count * DAY_MS).toISOString().slice(0, 10);
}

/** The first day of the month that is `count` months from the day's own. */
export function monthStart(day: string, count = 0): string {
  const date = new Date(`${day.slice(0, 7)}-01`);
  date.setUTCMonth(date.getUTCMonth() + count);
  return date.toISOString().slice(0, 10);
}

/** `firstWeekday` runs from 1 for Monday to 7 for Sunday. */
export function weekStart(day: string, firstWeekday: number): string {
  return addDays(day, -((new Date(day).getUTCDay() - firstWeekday + 7) % 7));
}

/** `to` is the day after the last. */
export function daysFrom(from: string, to: string): string[] {
  const length = (Date.parse(to) - Date.parse(from)) / DAY_MS;
  return Array.from({ length }, (_, index) => addDays(from, index));
}
