import { Group, Tooltip } from '@mantine/core';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import type { ColumnMap, ValueRef } from '#libs/plugin-sdk';
import { shadeOf } from './charts';
import classes from './data-table.module.css';
import { TonePill } from './pill';
import { isAmount } from './table-lines';
import { colorOf } from './tones';
import { inUnit } from './units';
import { asNumber, asText, at, lookUp, textAt, valueOf } from './values';

const LONG_TEXT = 28;
const BAR_CHARACTERS = 9;
const MAX_CHARACTERS = 36;

interface Props {
  column: ColumnMap;
  row: unknown;
  data: unknown;
}

function read({ row, data }: Props, ref: ValueRef | string | undefined): unknown {
  return valueOf(row, ref) ?? valueOf(data, ref);
}

function textIn(cell: Props): string {
  const { column, row } = cell;
  return inUnit(at(row, column.key), column.type, read(cell, column.currency));
}

/** The width, in characters, that suits the longest of a column's cells. */
export function widthOf(column: ColumnMap, rows: unknown[], data: unknown): number {
  const lengthOf = (row: unknown): number => textAt(row, column.key).length;
  const row = rows.reduce((longest, other) => (lengthOf(other) > lengthOf(longest) ? other : longest));
  const cell = { column, row, data };
  const text = column.pill
    ? pillsIn(cell)
        .map(({ label }) => `${label}   `)
        .join('')
    : textIn(cell);
  const length = text.length + (column.bar ? BAR_CHARACTERS : 0);
  return Math.min(length, MAX_CHARACTERS);
}

export function TableCell(cell: Props): ReactNode {
  const { column, row } = cell;
  const text = textIn(cell);
  const hint = textAt(row, column.hint);
  const isLong = !column.pill && column.type !== 'date' && text.length > LONG_TEXT;
  const fit = column.fit ?? (isLong ? 'wrap' : undefined);
  const content = (
    <div className={classes.cell} data-fit={fit} title={fit === 'truncate' && !hint ? text : undefined}>
      {column.bar && <Bar {...cell} />}
      {column.pill ? <Pills {...cell} /> : <bdi>{text}</bdi>}
    </div>
  );
  return (
    <td data-amount={isAmount(column) || undefined}>
      {hint ? <Hinted hint={hint}>{content}</Hinted> : content}
    </td>
  );
}

/** A tooltip costs more to mount than the rest of its row, so there is one only while it shows. */
function Hinted({ hint, children }: { hint: string; children: ReactNode }): ReactNode {
  const [target, setTarget] = useState<HTMLElement>();
  const show = ({ currentTarget }: SyntheticEvent<HTMLElement>): void => setTarget(currentTarget);
  const hide = (): void => setTarget(undefined);
  return (
    <div
      className={classes.hinted}
      tabIndex={0}
      aria-description={hint}
      onMouseEnter={show}
      onFocus={show}
      onMouseLeave={hide}
      onBlur={hide}
    >
      {children}
      {target && <Tooltip target={target} opened label={hint} multiline maw={280} fz="xs" />}
    </div>
  );
}

function pillsIn(cell: Props): { label: string; tone: unknown }[] {
  const { column, row } = cell;
  const found = at(row, column.key);
  const items: unknown[] = Array.isArray(found) ? found : [found];
  return items.flatMap((item) => {
    const value = typeof item === 'object' ? at(item, 'value') : item;
    if (asText(value) === '') return [];
    const label = lookUp(column.pill?.labels, asText(value)) ?? inUnit(value, column.type);
    return { label, tone: at(item, 'tone') ?? read(cell, column.pill?.tone) };
  });
}

function Pills(cell: Props): ReactNode {
  return (
    <Group gap={4} wrap={cell.column.fit === 'wrap' ? 'wrap' : 'nowrap'}>
      {pillsIn(cell).map(({ label, tone }, index) => (
        <TonePill key={index} tone={tone} isWhole>
          {label}
        </TonePill>
      ))}
    </Group>
  );
}

function Bar(cell: Props): ReactNode {
  const { column, row } = cell;
  const amount = asNumber(at(row, column.key));
  const max = asNumber(read(cell, column.bar?.max));
  if (amount === undefined || max === undefined || max <= 0) return null;
  const reached = column.bar?.thresholds?.filter(({ atLeast }) => amount >= atLeast) ?? [];
  const tone = reached.toSorted((a, b) => b.atLeast - a.atLeast)[0]?.tone ?? 'good';
  const share = Math.min(Math.max(amount / max, 0), 1);
  return (
    <span className={classes.bar} aria-hidden>
      <span style={{ width: `${share * 100}%`, background: shadeOf(colorOf(tone)) }} />
    </span>
  );
}
