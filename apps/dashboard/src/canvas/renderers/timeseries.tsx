import { ColorSwatch, Group, Text, Title } from '@mantine/core';
import { type ReactNode, useMemo } from 'react';
import type { ColumnMap, Figure } from '#libs/plugin-sdk';
import { SERIES_COLORS } from '../../draw/charts';
import { DataTable } from '../../draw/data-table';
import { Nothing } from '../../draw/nothing';
import { at, textOf } from '../../draw/values';
import { Disclosure } from '../../ui/disclosure';
import { FigureCards, Missing } from './parts';
import { extremeOf, labelOf, type Line, timelineOf, type TimeseriesMap } from './timeline';
import { TimelineChart } from './timeline-chart';

interface Props {
  map: TimeseriesMap;
  data: unknown;
  title: string;
}

export function Timeseries(props: Props): ReactNode {
  const items = at(props.data, props.map.points);
  if (!Array.isArray(items)) return <Missing what="list of points" path={props.map.points} />;
  if (items.length === 0) return <Nothing>There are no points to draw.</Nothing>;
  return <Plotted {...props} items={items} />;
}

function Plotted({ map, data, title, items }: Props & { items: unknown[] }): ReactNode {
  const lines = useMemo((): Line[] => [map, ...(map.more ?? [])], [map]);
  const timeline = useMemo(() => timelineOf(items, lines, map, data), [items, lines, map, data]);
  const { points, events } = timeline;
  if (points.every(({ values }) => values.every((value) => value === null)))
    return <Missing what="numbers" path={map.y} />;

  const names = lines.map(({ label }) => textOf(data, label) || 'Value');
  const { currency, unit = 'number' } = map;
  const marked = map.mark && extremeOf(points, map.mark);
  const last = points.at(-1)!;
  const figures = Object.entries({ [map.mark === 'min' ? 'Lowest' : 'Highest']: marked, Last: last }).flatMap(
    ([name, point]): Figure[] =>
      point
        ? [{ label: `${name} · ${labelOf(point.x)}`, value: { const: point.values[0]! }, unit, currency }]
        : [],
  );
  const when: ColumnMap = { key: 'x', label: 'When', type: 'date' };
  const numbers = lines.map((line, index) => ({
    key: `values[${index}]`,
    label: names[index]!,
    type: line.unit ?? 'number',
    currency,
  }));
  const eventColumns: ColumnMap[] = [
    { ...when, key: 'at' },
    { key: 'label', label: 'What' },
    ...(map.events?.amount === undefined ? [] : [{ key: 'amount', label: 'Amount', type: unit, currency }]),
  ];

  return (
    <>
      {lines.length === 1 && <FigureCards data={data} figures={figures} />}
      {map.label && <Legend names={names} />}
      <TimelineChart {...{ title, timeline, lines, names, marked, map, data }} />
      {events.length > 0 && (
        <>
          <Title order={3}>Along the way</Title>
          <DataTable label="Events" rows={events} columns={eventColumns} data={data} />
        </>
      )}
      <Disclosure label="The numbers">
        <DataTable label={title} rows={points} columns={[when, ...numbers]} data={data} />
      </Disclosure>
    </>
  );
}

function Legend({ names }: { names: string[] }): ReactNode {
  return (
    <Group gap="4px 16px">
      {names.map((name, index) => (
        <Group key={index} gap={6} wrap="nowrap">
          <ColorSwatch color={SERIES_COLORS[index]!} size={9} withShadow={false} />
          <Text size="xs">{name}</Text>
        </Group>
      ))}
    </Group>
  );
}
