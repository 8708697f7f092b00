import type { ListComponent } from '#libs/plugin-sdk';
import { lookUp, textAt } from '../../draw/values';
import type { KeyedRow } from '../refs';

export type ListLine = { key: string } & ({ entry: KeyedRow } | { heading: string; aside: string });

/** The rows, each group under its heading, in the order that the groups first appear in. */
export function linesOf(rows: KeyedRow[], groupBy: ListComponent['groupBy']): ListLine[] {
  const lineOf = (entry: KeyedRow): ListLine => ({ key: `row ${entry.key}`, entry });
  if (!groupBy) return rows.map(lineOf);
  return [...Map.groupBy(rows, ({ row }) => textAt(row, groupBy.key))].flatMap(([name, members]) => {
    const first = members[0]?.row;
    const heading = textAt(first, groupBy.label) || lookUp(groupBy.labels, name) || name || 'Other';
    return [{ key: `group ${name}`, heading, aside: textAt(first, groupBy.aside) }, ...members.map(lineOf)];
  });
}
