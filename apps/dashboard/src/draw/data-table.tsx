import { UnstyledButton, VisuallyHidden } from '@mantine/core';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { memo, type ReactNode, useMemo, useState } from 'react';
import type { ColumnMap } from '#libs/plugin-sdk';
import classes from './data-table.module.css';
import { TableCell, widthOf } from './table-cell';
import { type Grouping, isAmount, type Line, linesOf, type Sorting } from './table-lines';
import { useInView } from './use-in-view';

const ROW_HEIGHT = 39;

interface Props {
  label: string;
  rows: unknown[];
  columns: ColumnMap[];
  /** The whole answer. A `ValueRef` is tried in the row, then here. */
  data: unknown;
  groupBy?: Grouping;
  actions?: (row: unknown) => ReactNode;
}

/** Of a long table, only the rows in view are drawn. */
export function DataTable({ label, rows, columns, data, groupBy, actions }: Props): ReactNode {
  const [sorting, setSorting] = useState<Sorting>();
  const lines = useMemo(() => linesOf(rows, groupBy, sorting), [rows, groupBy, sorting]);
  const { scroller, isLong, indexes, above, below, measure } = useInView(lines, ROW_HEIGHT);
  // Left to the browser, columns would change their widths as rows come and go.
  const widths = useMemo(
    () => (isLong ? columns.map((column) => widthOf(column, rows, data)) : []),
    [isLong, columns, rows, data],
  );

  return (
    <div
      ref={scroller}
      className={classes.scroller}
      data-long={isLong || undefined}
      role="group"
      aria-label={label}
      tabIndex={0}
    >
      <table className={classes.table} aria-label={label} aria-rowcount={lines.length + 1}>
        <thead>
          <tr aria-rowindex={1}>
            {columns.map((column, index) => (
              <Heading
                key={index}
                column={column}
                width={widths[index]}
                sorting={sorting}
                onSort={setSorting}
              />
            ))}
            {actions && (
              <th scope="col">
                <VisuallyHidden>Actions</VisuallyHidden>
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {isLong && <Gap height={above} />}
          {indexes.map((index) => (
            <TableLine
              key={lines[index]!.key}
              line={lines[index]!}
              index={index}
              {...{ measure, columns, data, actions }}
            />
          ))}
          {isLong && <Gap height={below} />}
        </tbody>
      </table>
    </div>
  );
}

function Gap({ height }: { height: number }): ReactNode {
  return <tr aria-hidden style={{ height }} />;
}

interface HeadingProps {
  column: ColumnMap;
  width: number | undefined;
  sorting: Sorting | undefined;
  onSort: (sorting: Sorting | undefined) => void;
}

const Heading = memo(function Heading({ column, width, sorting, onSort }: HeadingProps): ReactNode {
  const direction = sorting && sorting.column.key === column.key ? sorting.direction : undefined;
  const Arrow = direction === 'descending' ? ArrowDown : ArrowUp;
  const sortNext = (): void => {
    if (direction === 'descending') onSort(undefined);
    else onSort({ column, direction: direction ? 'descending' : 'ascending' });
  };
  const size = width && `${width}ch`;
  return (
    <th
      scope="col"
      aria-sort={direction}
      data-amount={isAmount(column) || undefined}
      style={{ width: size, minWidth: size }}
    >
      {column.label ? (
        <UnstyledButton className={classes.sort} onClick={sortNext}>
          {column.label}
          <Arrow size={12} />
        </UnstyledButton>
      ) : (
        <VisuallyHidden>{column.key}</VisuallyHidden>
      )}
    </th>
  );
});

interface LineProps extends Pick<Props, 'columns' | 'data' | 'actions'> {
  line: Line;
  index: number;
  measure?: (element: Element | null) => void;
}

const TableLine = memo(function TableLine(props: LineProps): ReactNode {
  const { line, index, measure, columns, data, actions } = props;
  return (
    <tr ref={measure} data-index={index} aria-rowindex={index + 2}>
      {'heading' in line ? (
        <th scope="rowgroup" colSpan={columns.length + (actions ? 1 : 0)} className={classes.group}>
          {line.heading} <span>{line.count}</span>
        </th>
      ) : (
        <>
          {columns.map((column, place) => (
            <TableCell key={place} column={column} row={line.row} data={data} />
          ))}
          {actions && (
            <td className={classes.actions}>
              <div>{actions(line.row)}</div>
            </td>
          )}
        </>
      )}
    </tr>
  );
});
