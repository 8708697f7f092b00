/** For a badge. Undefined when there is none. */
export function useUnreadCount(): string | undefined {
  return undefined;
}
