import { clip } from '#libs/kernel';
import { printable } from './printable.js';

type Value = string | number | null | undefined;
export type Columns<Row> = Record<string, (row: Row) => Value>;

const CELL_LENGTH = 100;

/** Rows under headings, or `whenEmpty`. A row is one line whatever its cells hold, so none can forge another. */
export function table<Row>(rows: Row[], columns: Columns<Row>, whenEmpty: string): string {
  if (rows.length === 0) return whenEmpty;
  const padded = Object.entries(columns).map(([heading, valueOf]) => {
    const cells = [heading.toUpperCase(), ...rows.map((row) => oneLine(String(valueOf(row) ?? '')))];
    const width = cells.reduce((widest, cell) => Math.max(widest, cell.length), 0);
    return cells.map((cell) => cell.padEnd(width));
  });
  const lineAt = (index: number): string => padded.map((cells) => cells[index]).join('  ');
  return Array.from({ length: rows.length + 1 }, (_, index) => lineAt(index).trimEnd()).join('\n');
}

/** Labelled values, one under another. Those with no value are left out. */
export function fields(values: Record<string, Value>): string {
  const given = Object.entries(values).filter(([, value]) => (value ?? '') !== '');
  const width = Math.max(...given.map(([label]) => label.length)) + 2;
  const margin = ' '.repeat(width);
  return given
    .map(([label, value]) => label.padEnd(width) + indent(String(value), margin).slice(width))
    .join('\n');
}

export function paragraphs(...parts: (string | null | undefined | false)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

export function indent(text: string, margin = '  '): string {
  return margin + text.replaceAll('\n', `\n${margin}`);
}

export function oneLine(text: string, length = CELL_LENGTH): string {
  return clip(printable(text.replaceAll(/\s+/g, ' ').trim()), length);
}

/** In the zone of this terminal. Swedish dates are the ones that read as ISO 8601. */
export function when(instant: string | Date): string {
  return new Date(instant).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' });
}

export function count(amount: number): string {
  return amount.toLocaleString('en');
}

export function dollars(amount: number): string {
  return amount.toLocaleString('en', { style: 'currency', currency: 'USD', maximumFractionDigits: 4 });
}
