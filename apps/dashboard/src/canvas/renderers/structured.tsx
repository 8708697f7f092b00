import { Stack } from '@mantine/core';
import { type ReactNode, useMemo } from 'react';
import type { ColumnMap } from '#libs/plugin-sdk';
import { DataTable } from '../../draw/data-table';
import { LeftOut, Nothing } from '../../draw/nothing';
import { isIsoDate } from '../../draw/times';
import { inUnit } from '../../draw/units';
import { isRecord } from '../../draw/values';
import { JsonValue } from '../../ui/literal';
import classes from './renderers.module.css';

const MAX_DEPTH = 4;
const MAX_ENTRIES = 100;
const MAX_COLUMNS = 12;
const LONG_TEXT = 120;

type Fields = Record<string, unknown>;

/** `dueDate` and `due_date` become "Due date". A key that is no such name is left alone. */
export function wordsOf(key: string): string {
  if (!/^[a-z]+(_[a-z]+|[A-Z][a-z]+)*$/.test(key)) return key;
  const words = key.replaceAll(/_|(?=[A-Z])/g, ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Any JSON, laid out to be read. */
export function Structured({ data }: { data: unknown }): ReactNode {
  if (isEmpty(data)) return <Nothing>The result is empty.</Nothing>;
  if (isPlain(data)) return <JsonValue value={data} />;
  return <Value name="Items" value={data} depth={0} />;
}

function isPlain(value: unknown): boolean {
  return typeof value !== 'object' || value === null;
}

function isEmpty(value: unknown): boolean {
  return value === null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);
}

/** Undefined for a value that needs a layout of its own. */
function lineOf(value: unknown): string | undefined {
  if (isEmpty(value)) return inUnit(null);
  if (isPlain(value)) return inUnit(value, isIsoDate(value) ? 'date' : undefined);
  return Array.isArray(value) && value.every(isPlain) ? value.map(lineOf).join(', ') : undefined;
}

function Value({ name, value, depth }: { name: string; value: unknown; depth: number }): ReactNode {
  const line = lineOf(value);
  if (line !== undefined) return <bdi>{line}</bdi>;
  if (depth >= MAX_DEPTH) return <JsonValue value={JSON.stringify(value, null, 2)} />;
  if (Array.isArray(value) && isTabular(value)) return <Records name={name} records={value} />;
  const entries = Array.isArray(value)
    ? value.map((item: unknown, index) => [String(index + 1), item] as const)
    : Object.entries(value as Fields);
  return (
    <Stack gap="xs">
      <dl className={classes.pairs}>
        {entries.slice(0, MAX_ENTRIES).map(([key, field]) => (
          <div key={key} data-block={(lineOf(field)?.length ?? Infinity) > LONG_TEXT || undefined}>
            <dt>{wordsOf(key)}</dt>
            <dd>
              <Value name={wordsOf(key)} value={field} depth={depth + 1} />
            </dd>
          </div>
        ))}
      </dl>
      <LeftOut count={entries.length - MAX_ENTRIES} />
    </Stack>
  );
}

function keysOf(records: Fields[]): string[] {
  return [...new Set(records.flatMap((record) => Object.keys(record)))];
}

function isTabular(items: unknown[]): items is Fields[] {
  if (!items.every(isRecord)) return false;
  const isFlat = items.every((item) => Object.values(item).every((field) => lineOf(field) !== undefined));
  const width = keysOf(items).length;
  return isFlat && width > 0 && width <= MAX_COLUMNS;
}

/** A key can be any text and a path cannot, so the cells go by their place. */
function Records({ name, records }: { name: string; records: Fields[] }): ReactNode {
  const table = useMemo(() => {
    const keys = keysOf(records);
    const columns = keys.map((key, index): ColumnMap => {
      const type = records.some((record) => isIsoDate(record[key])) ? 'date' : undefined;
      return { key: `cells[${index}]`, label: wordsOf(key), type };
    });
    const cellOf = (value: unknown): unknown => (isPlain(value) ? value : lineOf(value));
    return { columns, rows: records.map((record) => ({ cells: keys.map((key) => cellOf(record[key])) })) };
  }, [records]);
  return <DataTable label={name} data={null} {...table} />;
}
