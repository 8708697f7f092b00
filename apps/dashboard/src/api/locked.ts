import { useSyncExternalStore } from 'react';

/* Whether the server is refusing this browser until it gets the PIN. Any reply can bring that news. */

let isLocked = false;
const listeners = new Set<() => void>();

export function onLockChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function setLocked(value: boolean): void {
  if (value === isLocked) return;
  isLocked = value;
  for (const listener of listeners) listener();
}

export function useIsLocked(): boolean {
  return useSyncExternalStore(onLockChange, () => isLocked);
}
