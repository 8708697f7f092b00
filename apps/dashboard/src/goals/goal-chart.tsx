import '@mantine/charts/styles.layer.css';
import { LineChart } from '@mantine/charts';
import type { ReactNode } from 'react';
import type { Schemas } from '../api/client';
import { dayAndTime, dayOf } from '../ui/dates';

const MAX_DOTS = 60;
const SERIES = [
  { name: 'value', label: 'Measured', color: 'pine.6' },
  { name: 'pace', label: 'Even pace', color: 'gray.6', strokeDasharray: '5 5' },
];
const AXIS_NUMBER = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 4 });

type Detail = Schemas['GoalDetailDto'];

/** The values so far, against the straight line from the baseline to the target. */
export function GoalChart({ goal, height }: { goal: Detail; height: number }): ReactNode {
  const rows = rowsOf(goal);
  return (
    <LineChart
      h={height}
      data={rows}
      dataKey="at"
      series={SERIES}
      curveType="linear"
      connectNulls
      withDots={rows.length <= MAX_DOTS}
      withLegend
      referenceLines={goal.milestones.map(({ value }) => ({ y: value, color: 'gray.5' }))}
      gridAxis="none"
      valueFormatter={(value) => value.toLocaleString('en')}
      xAxisProps={{
        type: 'number',
        domain: ['dataMin', 'dataMax'],
        ticks: [rows[0]!.at, rows.at(-1)!.at],
        tickFormatter: (at: number) => dayOf(new Date(at)),
      }}
      yAxisProps={{
        domain: ['auto', 'auto'],
        width: 48,
        tickFormatter: (value: number) => AXIS_NUMBER.format(value),
      }}
      tooltipProps={{
        labelFormatter: (at) => typeof at === 'number' && dayAndTime(new Date(at).toISOString()),
      }}
    />
  );
}

function rowsOf({
  points,
  baseline,
  baselineAt,
  target,
  deadline,
}: Detail): { at: number; value?: number; pace?: number }[] {
  const values = points.map(({ at, value }) => ({ at: Date.parse(at), value }));
  const start = baseline !== null && baselineAt ? [{ at: Date.parse(baselineAt), pace: baseline }] : [];
  return [...start, ...values, { at: Date.parse(deadline), pace: target }].toSorted((a, b) => a.at - b.at);
}
