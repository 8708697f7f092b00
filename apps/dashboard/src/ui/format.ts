const RELATIVE = new Intl.RelativeTimeFormat('en', { numeric: 'auto' });
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });

/** "5 minutes ago" or "in 3 hours", and a date beyond a week. */
export function when(instant: string): string {
  const minutes = Math.round((Date.parse(instant) - Date.now()) / 60_000);
  const hours = Math.round(minutes / 60);
  const days = Math.round(hours / 24);
  if (minutes === 0) return 'just now';
  if (Math.abs(minutes) < 60) return RELATIVE.format(minutes, 'minute');
  if (Math.abs(hours) < 24) return RELATIVE.format(hours, 'hour');
  return Math.abs(days) < 7 ? RELATIVE.format(days, 'day') : DAY.format(new Date(instant));
}

export function duration(milliseconds: number): string {
  if (milliseconds < 1_000) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 120_000) return `${(milliseconds / 1_000).toFixed(1)} s`;
  return `${Math.round(milliseconds / 60_000)} min`;
}

/** One model call often costs less than a cent. */
export function dollars(amount: number): string {
  return `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`;
}

export function compact(count: number): string {
  return COMPACT.format(count);
}

export function counted(count: number, noun: string): string {
  return `${compact(count)} ${noun}${count === 1 ? '' : 's'}`;
}
