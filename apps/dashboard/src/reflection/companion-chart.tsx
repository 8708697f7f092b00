import '@mantine/charts/styles.layer.css';
import { LineChart } from '@mantine/charts';
import { Card, Group, SegmentedControl, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { api, type Schemas } from '../api/client';
import { useRead } from '../api/queries';
import { SERIES_COLORS, shadeOf } from '../draw/charts';
import { dayAndTime } from '../ui/dates';
import { Loaded } from '../ui/loaded';
import { labelOf, percent } from './levels';

const COLORS = [...SERIES_COLORS, ...['gray', 'yellow', 'red'].map(shadeOf)];
const PERIODS = [
  { value: '1', label: 'Day' },
  { value: '7', label: 'Week' },
  { value: '30', label: 'Month' },
];

type Part = 'emotions' | 'needs';

export function CompanionChart(): ReactNode {
  const [days, setDays] = useState('7');
  const [part, setPart] = useState<Part>('emotions');
  const query = useRead(['companion', 'history', days], () =>
    api.GET('/api/companion/history', { params: { query: { days: Number(days) } } }),
  );
  const parts = (['emotions', 'needs'] as const).map((value) => ({ value, label: labelOf(value) }));
  return (
    <Card>
      <Group justify="space-between" gap="xs" mb="sm">
        <SegmentedControl size="xs" aria-label="Shown" data={parts} value={part} onChange={setPart} />
        <SegmentedControl size="xs" aria-label="Period" data={PERIODS} value={days} onChange={setDays} />
      </Group>
      <Loaded query={query}>{(readings) => <Lines readings={readings} part={part} />}</Loaded>
    </Card>
  );
}

function Lines({ readings, part }: { readings: Schemas['PastReadingDto'][]; part: Part }): ReactNode {
  const [first, second] = readings;
  if (!first || !second)
    return <Text size="sm">Its history begins within an hour of your first message or nudge.</Text>;
  const rows = readings.map((reading) => ({ at: Date.parse(reading.recordedAt), ...reading[part] }));
  const series = Object.keys(first[part]).map((name, index) => ({
    name,
    label: labelOf(name),
    color: COLORS[index],
  }));
  return (
    <LineChart
      h={320}
      data={rows}
      dataKey="at"
      series={series}
      curveType="linear"
      withDots={false}
      withLegend
      legendProps={{ verticalAlign: 'bottom' }}
      gridAxis="none"
      valueFormatter={percent}
      xAxisProps={{
        type: 'number',
        domain: ['dataMin', 'dataMax'],
        ticks: [rows[0]!.at, rows.at(-1)!.at],
        interval: 'preserveStartEnd',
        tickFormatter: timeAt,
      }}
      yAxisProps={{ domain: [0, 1], width: 44 }}
      tooltipProps={{ labelFormatter: (at) => typeof at === 'number' && timeAt(at) }}
    />
  );
}

function timeAt(milliseconds: number): string {
  return dayAndTime(new Date(milliseconds).toISOString());
}
