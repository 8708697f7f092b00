/** The browser's list leaves out UTC, and the other names that a saved zone may go by. */
export function zonesWith(saved: string | null | undefined): string[] {
  return [...new Set([saved ?? 'UTC', 'UTC', ...Intl.supportedValuesOf('timeZone')])];
}
