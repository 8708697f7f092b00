export interface PageRequest {
  limit: number;
  /** The `next` of the page before. */
  cursor?: string;
}

export interface Page<T> {
  items: T[];
  next: string | null;
}

/** Makes a page of rows that were fetched with one more than the limit. */
export function pageOf<T>(rows: T[], limit: number, cursorOf: (row: T) => string): Page<T> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, next: rows.length > limit && last !== undefined ? cursorOf(last) : null };
}

export function mapPage<T, U>({ items, next }: Page<T>, view: (item: T) => U): Page<U> {
  return { items: items.map((item) => view(item)), next };
}
