import '@mantine/charts/styles.layer.css';
import { AreaChart } from '@mantine/charts';
import { Paper, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { ReferenceArea, ReferenceDot, ReferenceLine } from 'recharts';
import { axisNumber, SERIES_COLORS, shadeOf } from '../../draw/charts';
import { colorOf, inkOf } from '../../draw/tones';
import { inUnit } from '../../draw/units';
import { asNumber, valueOf } from '../../draw/values';
import { labelOf, type Line, type Point, thinned, type Timeline, type TimeseriesMap } from './timeline';

const MAX_POINTS_DRAWN = 1_000;
const MAX_DOTTED = 16;
const TICKS = 7;

interface Props {
  title: string;
  timeline: Timeline;
  lines: Line[];
  names: string[];
  marked: Point | undefined;
  map: TimeseriesMap;
  data: unknown;
}

export function TimelineChart(props: Props): ReactNode {
  const { title, timeline, lines, names, marked, map, data } = props;
  const drawn = [...new Set([...thinned(timeline.points, MAX_POINTS_DRAWN), ...(marked ? [marked] : [])])];
  const rows = drawn
    .toSorted((a, b) => a.place - b.place)
    .map(({ place, values }) => ({
      place,
      ...Object.fromEntries(values.map((y, index) => [`y${index}`, y])),
    }));
  const unitOf = (line: Line): string => line.unit ?? 'number';
  const other = lines.find((line) => unitOf(line) !== unitOf(map));
  const axisOf = (line: Line): object => ({
    domain: ['auto', 'auto'],
    niceTicks: 'snap125',
    width: 48,
    tickFormatter: (value: number) => axisNumber(value, line.unit === 'percent'),
  });
  return (
    <AreaChart
      h={300}
      role="group"
      aria-label={`${title}, as a chart`}
      data={rows}
      dataKey="place"
      series={lines.map((line, index) => ({
        name: `y${index}`,
        label: names[index],
        color: SERIES_COLORS[index]!,
        yAxisId: unitOf(line) === unitOf(map) ? undefined : 'right',
      }))}
      curveType="monotone"
      connectNulls={false}
      withDots={rows.length <= MAX_DOTTED}
      withGradient={lines.length === 1}
      fillOpacity={lines.length === 1 ? 0.22 : 0}
      tickLine="none"
      withRightYAxis={other !== undefined}
      yAxisProps={axisOf(map)}
      rightYAxisProps={other && axisOf(other)}
      xAxisProps={{
        type: 'number',
        domain: ['dataMin', 'dataMax'],
        ticks: [...new Set(thinned(timeline.points, TICKS).map(({ place }) => place))],
        tickFormatter: timeline.tickOf,
        minTickGap: 20,
      }}
      areaProps={{ baseValue: 'dataMin' }}
      areaChartProps={{ margin: { top: 10, right: 10 } }}
      tooltipProps={{ content: ({ label }) => <Reading {...props} place={label} /> }}
    >
      <Marks timeline={timeline} marked={marked} map={map} data={data} />
    </AreaChart>
  );
}

function Marks({ timeline, marked, map, data }: Omit<Props, 'title' | 'lines' | 'names'>): ReactNode {
  const floor = asNumber(valueOf(data, map.shadeBelow));
  return (
    <>
      {floor !== undefined && (
        <ReferenceArea y1={floor} ifOverflow="hidden" fill={shadeOf('red')} fillOpacity={0.08} />
      )}
      {map.referenceLines?.map(({ value, label, tone }, index) => {
        const y = asNumber(valueOf(data, value));
        const fill = inkOf(tone) ?? 'var(--mantine-color-dimmed)';
        if (y === undefined) return null;
        return (
          <ReferenceLine
            key={index}
            y={y}
            ifOverflow="extendDomain"
            stroke={shadeOf(colorOf(tone))}
            strokeDasharray="5 4"
            label={{ value: label, position: 'insideBottomLeft', fontSize: 12, fill }}
          />
        );
      })}
      {timeline.events.map(
        ({ place }, index) =>
          place !== undefined && (
            <ReferenceLine key={index} x={place} stroke={shadeOf('gray')} strokeOpacity={0.3} />
          ),
      )}
      {marked && (
        <ReferenceDot
          x={marked.place}
          y={marked.values[0]!}
          r={5}
          fill={SERIES_COLORS[0]}
          stroke="var(--mantine-color-body)"
          strokeWidth={2}
        />
      )}
    </>
  );
}

function Reading({ timeline, lines, names, map, data, place }: Props & { place: unknown }): ReactNode {
  const point = timeline.points.find((candidate) => candidate.place === place);
  if (!point) return null;
  const currency = valueOf(data, map.currency);
  const happenings = timeline.events.filter((event) => event.place === place);
  return (
    <Paper withBorder shadow="sm" px="sm" py={8} maw={240} role="status">
      <Text size="xs" c="dimmed">
        {[labelOf(point.x), ...happenings.map(({ label }) => label)].join(' · ')}
      </Text>
      {lines.map(({ unit = 'number' }, index) => (
        <Text key={index} size="sm">
          {names[index]}: <strong>{inUnit(point.values[index], unit, currency)}</strong>
        </Text>
      ))}
    </Paper>
  );
}
