import { Checkbox, Group, Text } from '@mantine/core';
import { type ReactNode, useMemo, useState } from 'react';
import type { ListComponent } from '#libs/plugin-sdk';
import { Nothing } from '../../draw/nothing';
import { at, rowsAt, textOf } from '../../draw/values';
import { Disclosure } from '../../ui/disclosure';
import { Outcomes } from '../acts/outcomes';
import { useCalls } from '../acts/use-calls';
import { hrefOf } from '../links';
import { usePage } from '../page-context';
import { isMet, type KeyedRow, keyedRows, layered } from '../refs';
import { BulkBar } from './bulk-bar';
import { ItemView, type Opener } from './item-view';
import { Lines } from './lines';
import { type ListLine, linesOf } from './list-lines';
import classes from './rows.module.css';
import { useRowActions } from './use-row-actions';

/** How a list that stands beside its open row leads to one. */
export interface Picker {
  openerOf: (entry: KeyedRow) => Opener;
  isOpen: (entry: KeyedRow) => boolean;
}

interface Props {
  list: ListComponent;
  answer: unknown;
  around: unknown;
  picker?: Picker;
}

export function ListRows({ list, answer, around, picker }: Props): ReactNode {
  const { item, select, collapsed } = list;
  const page = usePage();
  const calls = useCalls();
  const [ticked, setTicked] = useState(new Set<string>());
  const { rows, folded, lines, foldedLines } = useMemo(() => contentsOf(list, answer), [list, answer]);
  const data = layered(around, answer);
  const all = [...rows, ...folded];
  const { buttonsOf, form } = useRowActions(list.actions ?? [], all, data, calls);
  const canTick = ({ row }: KeyedRow): boolean =>
    at(row, select?.key ?? list.key) !== undefined && !isMet(select?.disabledWhen, row);

  function draw(line: ListLine, isTickable: boolean): ReactNode {
    if (!('entry' in line)) return <Band heading={line.heading} aside={line.aside} />;
    const { entry } = line;
    const title = textOf(entry.row, item.title);
    const opener = picker ? picker.openerOf(entry) : item.to && hrefOf(item.to, entry.row, page);
    return (
      <>
        <div className={classes.row}>
          {isTickable && (
            <Checkbox
              size="xs"
              className={classes.control}
              aria-label={`Select ${title}`}
              disabled={!canTick(entry)}
              checked={canTick(entry) && ticked.has(entry.key)}
              onChange={() => setTicked(toggled(ticked, entry.key))}
            />
          )}
          <ItemView item={item} row={entry.row} opener={opener} isOpen={picker?.isOpen(entry)} />
          <Group gap={6} ms="auto" className={classes.control}>
            {buttonsOf(entry, title)}
          </Group>
        </div>
        <div className={classes.outcome}>
          {!form && <Outcomes calls={calls} isHere={(place) => place === entry.key} />}
        </div>
      </>
    );
  }

  return (
    <>
      <Outcomes calls={calls} isHere={(place) => !all.some(({ key }) => key === place)} />
      {rows.length === 0 ? (
        <Nothing>{list.empty}</Nothing>
      ) : (
        <div className={classes.frame}>
          {(select ?? list.bulk) && (
            <BulkBar
              list={list}
              data={data}
              calls={calls}
              open={rows.filter(canTick)}
              ticked={ticked}
              onTick={setTicked}
            />
          )}
          <Lines label={list.title ?? 'Rows'} lines={lines}>
            {(line) => draw(line, select !== undefined)}
          </Lines>
        </div>
      )}
      {collapsed && folded.length > 0 && (
        <Disclosure label={`${collapsed.label} (${folded.length})`}>
          <div className={classes.frame}>
            <Lines label={collapsed.label} lines={foldedLines}>
              {(line) => draw(line, false)}
            </Lines>
          </div>
        </Disclosure>
      )}
      {form}
    </>
  );
}

function Band({ heading, aside }: { heading: string; aside: string }): ReactNode {
  return (
    <Group justify="space-between" gap="xs" className={classes.band}>
      <Text size="xs" fw={620}>
        {heading}
      </Text>
      <Text size="xs" c="dimmed">
        {aside}
      </Text>
    </Group>
  );
}

interface Contents {
  rows: KeyedRow[];
  folded: KeyedRow[];
  lines: ListLine[];
  foldedLines: ListLine[];
}

function contentsOf(list: ListComponent, answer: unknown): Contents {
  const key = list.key ?? list.select?.key;
  const given = rowsAt(answer, list.rows);
  const rows = keyedRows(given, key);
  const folded = keyedRows([...given, ...rowsAt(answer, list.collapsed?.rows)], key).slice(rows.length);
  return { rows, folded, lines: linesOf(rows, list.groupBy), foldedLines: linesOf(folded, undefined) };
}

function toggled(keys: Set<string>, key: string): Set<string> {
  const next = new Set(keys);
  if (!next.delete(key)) next.add(key);
  return next;
}
