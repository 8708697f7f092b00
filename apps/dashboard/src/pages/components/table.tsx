import { type ReactNode, useMemo } from 'react';
import type { TableComponent } from '#libs/plugin-sdk';
import { DataTable } from '../../draw/data-table';
import { Nothing } from '../../draw/nothing';
import { rowsAt, textAt } from '../../draw/values';
import { Outcomes } from '../acts/outcomes';
import { useCalls } from '../acts/use-calls';
import { Answered } from '../answered';
import type { Drawn } from '../page-context';
import { type KeyedRow, layered } from '../refs';
import { useRowActions } from '../rows/use-row-actions';
import { useAnswer } from '../use-answer';

export function Table({ component, data }: Drawn<TableComponent>): ReactNode {
  const { columns, actions = [], title = 'Table' } = component;
  const answer = useAnswer(component.query, data);
  const calls = useCalls();
  const rows = useMemo(() => rowsAt(answer.value, component.rows), [answer.value, component.rows]);
  const keyed = useMemo(
    () => new Map(rows.map((row) => [row, keyedBySent(row, component)])),
    [rows, component],
  );
  const { buttonsOf, form } = useRowActions(actions, [...keyed.values()], layered(data, answer.value), calls);
  const buttons = (row: unknown): ReactNode => buttonsOf(keyed.get(row)!, textAt(row, columns[0]?.key));
  return (
    <Answered answer={answer} height={160}>
      {(found) => (
        <>
          {rows.length === 0 ? (
            <Nothing>{component.empty}</Nothing>
          ) : (
            <DataTable
              label={title}
              rows={rows}
              columns={columns}
              data={found}
              actions={actions.length > 0 ? buttons : undefined}
            />
          )}
          {form ?? <Outcomes calls={calls} />}
        </>
      )}
    </Answered>
  );
}

/** A table declares no key, so a row is known by what its actions send of it. */
function keyedBySent(row: unknown, { actions = [] }: TableComponent): KeyedRow {
  const refs = actions.flatMap(({ args = {} }) => Object.values(args));
  return { row, key: JSON.stringify(refs.map((ref) => 'row' in ref && textAt(row, ref.row))) };
}
