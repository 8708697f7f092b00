/** For a badge. Undefined when there is none. */
export function useAlertCount(): string | undefined {
  return undefined;
}
