const formats = new Map<string, Intl.DateTimeFormat>();

/** Building a format costs far more than using one. */
function formatFor(timeZone: string): Intl.DateTimeFormat {
  const format = formats.get(timeZone) ?? new Intl.DateTimeFormat('en-CA', { timeZone });
  formats.set(timeZone, format);
  return format;
}

/** The calendar date of an instant in an IANA zone, as `YYYY-MM-DD`. */
export function localDateString(date: Date, zone: string): string {
  return formatFor(zone).format(date);
}

/** Whether this runtime knows the IANA zone. */
export function isTimeZone(zone: string): boolean {
  try {
    formatFor(zone);
    return true;
  } catch {
    return false;
  }
}
