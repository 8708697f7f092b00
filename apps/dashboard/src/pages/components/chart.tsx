import '@mantine/charts/styles.layer.css';
import { CompositeChart, type CompositeChartProps, type CompositeChartSeries } from '@mantine/charts';
import { Paper } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ChartComponent } from '#libs/plugin-sdk';
import { axisNumber, SERIES_COLORS } from '../../draw/charts';
import { Nothing } from '../../draw/nothing';
import { asSeries } from '../../draw/times';
import { inUnit } from '../../draw/units';
import { asNumber, at, rowsAt, valueOf } from '../../draw/values';
import { Answered } from '../answered';
import type { Drawn } from '../page-context';
import { useAnswer } from '../use-answer';

const HEIGHT = 220;
const MAX_DOTS = 40;

type Series = NonNullable<ChartComponent['series']>[number];

export function Chart({ component, data }: Drawn<ChartComponent>): ReactNode {
  return (
    <Answered answer={useAnswer(component.query, data, { isSteady: true })} height={HEIGHT + 32}>
      {(answer) => <Plot component={component} data={answer} />}
    </Answered>
  );
}

function Plot({ component, data }: Drawn<ChartComponent>): ReactNode {
  const series = seriesOf(component);
  const rows = rowsAt(data, component.rows ?? '');
  if (!rows.some((row) => series.some(({ y }) => asNumber(at(row, y)) !== undefined)))
    return <Nothing>{component.empty}</Nothing>;

  const xs = asSeries(rows.map((row) => at(row, component.x)));
  const points = rows.map((row, place) => ({
    x: inUnit(xs[place], 'date'),
    ...Object.fromEntries(series.map(({ y }, index) => [`y${index}`, asNumber(at(row, y)) ?? null])),
  }));
  const lines = series.filter(({ type }) => type === 'line');
  const bars = series.filter(({ type }) => type === 'bar');
  const isMixed = lines.length > 0 && bars.length > 0;
  const drawn = series.map(({ type, label, unit }, index): CompositeChartSeries => ({
    name: `y${index}`,
    label: unit ? `${label} (%)` : label,
    type,
    color: SERIES_COLORS[index]!,
    yAxisId: isMixed && type === 'bar' ? 'right' : undefined,
  }));
  const target = asNumber(valueOf(data, component.target));
  const targetLine = {
    y: target,
    color: 'gray.6',
    strokeDasharray: '5 5',
    ifOverflow: 'extendDomain',
  } as const;

  return (
    <Paper
      withBorder
      radius="lg"
      p="md"
      ps="xs"
      component="figure"
      m={0}
      aria-label={component.label ?? component.title}
    >
      <CompositeChart
        h={HEIGHT}
        data={points}
        dataKey="x"
        series={drawn}
        curveType="monotone"
        connectNulls={false}
        withDots={rows.length <= MAX_DOTS}
        withLegend={series.length > 1 || component.label !== undefined}
        withRightYAxis={isMixed}
        maxBarWidth={28}
        tickLine="none"
        gridProps={{ strokeDasharray: '0', stroke: 'var(--line)' }}
        barProps={{ radius: [4, 4, 0, 0], fillOpacity: isMixed ? 0.4 : 0.85, stroke: 'none' }}
        referenceLines={target === undefined ? [] : [targetLine]}
        valueFormatter={(value) => inUnit(value, 'number')}
        xAxisProps={{ minTickGap: 24 }}
        yAxisProps={axisOf(lines.length > 0 ? lines : bars)}
        rightYAxisProps={axisOf(bars)}
      />
    </Paper>
  );
}

function seriesOf({ series, y = [], type = 'line', label }: ChartComponent): Series[] {
  const paths = [y].flat();
  return series ?? paths.map((path) => ({ y: path, type, label: (paths.length === 1 && label) || path }));
}

function axisOf(series: Series[]): CompositeChartProps['yAxisProps'] {
  const isShare = series.every(({ unit }) => unit === 'percent');
  const floor = isShare || series[0]?.type === 'bar' ? 0 : 'auto';
  return {
    width: 44,
    domain: [floor, isShare ? 100 : 'auto'],
    tickFormatter: (value: number) => axisNumber(value, isShare),
  };
}
