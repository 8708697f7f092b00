/** Follows no redirect, which would carry the key and the conversation to an address the owner never gave. */
export function fetchDirectly(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  return fetch(url, { ...init, redirect: 'manual' });
}
