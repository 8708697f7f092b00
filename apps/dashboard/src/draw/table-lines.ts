import type { ColumnMap, Path } from '#libs/plugin-sdk';
import { asNumber, at, lookUp, textAt } from './values';

export interface Grouping {
  key: Path;
  labels?: Record<string, string>;
}

export interface Sorting {
  column: ColumnMap;
  direction: 'ascending' | 'descending';
}

/** A line's key does not change when the table is sorted. */
export type Line = RowLine | { key: string; heading: string; count: number };

interface RowLine {
  key: string;
  row: unknown;
}

const COLLATOR = new Intl.Collator(undefined, { numeric: true });

export function isAmount({ type, bar, pill }: ColumnMap): boolean {
  return !pill && (bar !== undefined || type === 'number' || type === 'currency' || type === 'percent');
}

/** Groups keep the order in which they first appear. Rows are sorted within their group. */
export function linesOf(rows: unknown[], grouping?: Grouping, sorting?: Sorting): Line[] {
  const lines = rows.map((row, index) => ({ key: String(index), row }));
  if (!grouping) return sorted(lines, sorting);
  const groups = new Map<string, RowLine[]>();
  for (const line of lines) {
    const name = textAt(line.row, grouping.key);
    const members = groups.get(name) ?? [];
    members.push(line);
    groups.set(name, members);
  }
  return [...groups].flatMap(([name, members]) => {
    const heading = lookUp(grouping.labels, name) ?? (name || 'Other');
    return [{ key: `group ${name}`, heading, count: members.length }, ...sorted(members, sorting)];
  });
}

function sorted(lines: RowLine[], sorting: Sorting | undefined): RowLine[] {
  if (!sorting) return lines;
  const { key } = sorting.column;
  const sign = sorting.direction === 'ascending' ? 1 : -1;
  return lines.toSorted((a, b) => {
    const [first, second] = [asNumber(at(a.row, key)), asNumber(at(b.row, key))];
    if (first !== undefined && second !== undefined) return sign * (first - second);
    const [one, other] = [textAt(a.row, key), textAt(b.row, key)];
    // Empty cells go last in either direction.
    if (one === '' || other === '') return other.length - one.length;
    return sign * COLLATOR.compare(one, other);
  });
}
