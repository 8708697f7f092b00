import { randomUUIDv7 } from 'node:crypto';

/** Stands where an agent's id would when the owner acts directly. */
export const OWNER_ID = 'owner';

/** Ids begin with their time, so a list ordered by id is ordered by age. */
export function newId(): string {
  return randomUUIDv7();
}

export function isId(value: string): boolean {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i.test(value);
}
