import { useSyncExternalStore } from 'react';

/* wouter's own hash hook keeps a query outside the fragment, where it would outlive the route that it is for. */

function subscribe(onChange: () => void): () => void {
  addEventListener('hashchange', onChange);
  return () => removeEventListener('hashchange', onChange);
}

function navigate(to: string, { replace = false } = {}): void {
  history[replace ? 'replaceState' : 'pushState'](null, '', `#${to}`);
  dispatchEvent(new HashChangeEvent('hashchange'));
}

export function useHashPath(): [string, typeof navigate] {
  return [useSyncExternalStore(subscribe, () => `/${location.hash.replace(/^#\/?|\?.*/g, '')}`), navigate];
}

export function useHashSearch(): string {
  return useSyncExternalStore(subscribe, () => location.hash.replace(/^[^?]*\??/, ''));
}
