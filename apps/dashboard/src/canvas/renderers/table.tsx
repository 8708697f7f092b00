import type { ReactNode } from 'react';
import { DataTable } from '../../draw/data-table';
import { Nothing } from '../../draw/nothing';
import { at } from '../../draw/values';
import { FigureCards, Missing, type ViewProps } from './parts';

export function Table({ map, data, title }: ViewProps<'table'> & { title: string }): ReactNode {
  const rows = at(data, map.rows);
  if (!Array.isArray(rows)) return <Missing what="list of rows" path={map.rows} />;
  return (
    <>
      <FigureCards data={data} figures={map.summary} />
      {rows.length === 0 ? (
        <Nothing>{map.empty ?? 'There are no rows.'}</Nothing>
      ) : (
        <DataTable label={title} rows={rows} columns={map.columns} data={data} groupBy={map.groupBy} />
      )}
    </>
  );
}
