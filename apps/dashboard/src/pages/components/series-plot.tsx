import { type ReactNode, useId, useMemo } from 'react';
import { Area, Bar, ComposedChart, ReferenceDot, ReferenceLine, XAxis, YAxis } from 'recharts';
import type { SeriesPanelComponent } from '#libs/plugin-sdk';
import { inUnit } from '../../draw/units';
import { asNumber, at } from '../../draw/values';

type Series = SeriesPanelComponent['series'][number];

const UNITS = {
  temp: { color: 'yellow-7', suffix: '°' },
  percent: { color: 'blue-5', suffix: '%' },
  speed: { color: 'cyan-6', suffix: '' },
  plain: { color: 'pine-5', suffix: '' },
};
const MARGIN = { top: 36, right: 0, bottom: 0, left: 0 };

interface Props {
  series: Series;
  points: unknown[];
  labelEvery: number;
  /** The index of the point that stands out, or -1. */
  marked: number;
}

/** It has no axes: the values are written on it, and the tiles underneath name the points. */
export function SeriesPlot({ series, points, labelEvery, marked }: Props): ReactNode {
  const fill = useId();
  const { color: shade, suffix } = UNITS[series.unit ?? 'plain'];
  const color = `var(--mantine-color-${shade})`;
  const isArea = series.kind === 'area';
  const rows = useMemo(
    () => points.map((point, x) => ({ x, y: asNumber(at(point, series.y)) })),
    [points, series],
  );
  // An area runs on to both edges, half a column past its first and last points.
  const drawn = useMemo(
    () => (isArea ? [{ ...rows[0], x: -0.5 }, ...rows, { ...rows.at(-1), x: rows.length - 0.5 }] : rows),
    [rows, isArea],
  );
  const values = rows.flatMap(({ y }) => y ?? []);
  const scale = scaleOf(series, values);
  const labelled = rows.filter(({ x, y }) => y !== undefined && (x % labelEvery === 0 || x === marked));

  return (
    <ComposedChart
      responsive
      width="100%"
      height="100%"
      data={drawn}
      margin={MARGIN}
      accessibilityLayer={false}
      barCategoryGap="18%"
    >
      <defs>
        <linearGradient id={fill} x1="0" x2="0" y1="0" y2="1">
          <stop offset="0" stopColor={color} stopOpacity={isArea ? 0.32 : 0.75} />
          <stop offset="1" stopColor={color} stopOpacity={isArea ? 0.02 : 0.35} />
        </linearGradient>
      </defs>
      <XAxis hide dataKey="x" {...(isArea && { type: 'number', domain: [-0.5, rows.length - 0.5] })} />
      <YAxis hide domain={scale} />
      {isArea ? (
        <Area
          dataKey="y"
          type="monotone"
          baseValue="dataMin"
          stroke={color}
          strokeWidth={2.5}
          fill={`url(#${fill})`}
          fillOpacity={1}
          activeDot={false}
          isAnimationActive={false}
        />
      ) : (
        <Bar
          dataKey="y"
          fill={`url(#${fill})`}
          radius={[6, 6, 0, 0]}
          maxBarSize={44}
          minPointSize={2}
          isAnimationActive={false}
        />
      )}
      {rows[marked]?.y !== undefined && isArea && (
        <ReferenceLine
          segment={[{ x: marked, y: scale[0] }, rows[marked]]}
          stroke={color}
          strokeDasharray="3 4"
        />
      )}
      {labelled.map(({ x, y }) => (
        <ReferenceDot
          key={x}
          x={x}
          y={y}
          r={isArea && x === marked ? 5 : 0}
          fill={color}
          stroke="var(--mantine-color-body)"
          strokeWidth={2}
          label={{
            value: inUnit(series.unit ? Math.round(y!) || 0 : y, 'number') + suffix,
            position: 'top',
            offset: 10,
            fontSize: 12,
            fontWeight: x === marked ? 700 : 520,
            fill: `var(--mantine-color-${x === marked ? 'text' : 'dimmed'})`,
          }}
        />
      ))}
    </ComposedChart>
  );
}

/** An area fills the height whatever its range. Bars start at zero, and a chance is out of a hundred. */
function scaleOf({ kind, unit }: Series, values: number[]): [number, number] {
  const most = values.length > 0 ? Math.max(...values) : 0;
  const least = Math.min(...values, most);
  if (unit === 'percent') return [0, Math.max(most, 100)];
  if (kind === 'bars') return [Math.min(least, 0), Math.max(most, 1)];
  return [least - (most - least || 1) * 0.35, most];
}
