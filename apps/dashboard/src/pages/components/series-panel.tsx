import { Box, Paper, Tabs } from '@mantine/core';
import { type PointerEvent, type ReactNode, useMemo, useState } from 'react';
import type { SeriesPanelComponent, TileMap } from '#libs/plugin-sdk';
import { LeftOut, Nothing } from '../../draw/nothing';
import { MAX_TILES, Tile } from '../../draw/tile';
import { rowsAt, textAt } from '../../draw/values';
import { Answered } from '../answered';
import type { Drawn } from '../page-context';
import { useAnswer } from '../use-answer';
import classes from './series-panel.module.css';
import { SeriesPlot } from './series-plot';

/** In pixels, with a share of the padding. */
const LETTER_WIDTH = { small: 7.6, value: 11 };
const COLUMN_WIDTH = { least: 38, most: 110 };

export function SeriesPanel({ component, data }: Drawn<SeriesPanelComponent>): ReactNode {
  const answer = useAnswer(component.query, data, { isSteady: true });
  const [seriesId, setSeriesId] = useState<string | null>(null);
  const series = component.series.find(({ id }) => id === seriesId) ?? component.series[0]!;
  const all = rowsAt(answer.value, component.points);
  const points = useMemo(() => all.slice(0, MAX_TILES), [all]);
  return (
    <Answered answer={answer} height={320}>
      {() =>
        points.length === 0 ? (
          <Nothing>{component.empty}</Nothing>
        ) : (
          <>
            <Paper withBorder radius="lg" className={classes.frame}>
              <Tabs value={series.id} onChange={setSeriesId}>
                <Tabs.List px="xs" pt={4}>
                  {component.series.map(({ id, label }) => (
                    <Tabs.Tab key={id} value={id} px="sm" py="sm">
                      {label}
                    </Tabs.Tab>
                  ))}
                </Tabs.List>
                <Tabs.Panel value={series.id} className={classes.scroller}>
                  <Columns component={component} series={series} points={points} />
                </Tabs.Panel>
              </Tabs>
            </Paper>
            <LeftOut count={all.length - MAX_TILES} />
          </>
        )
      }
    </Answered>
  );
}

interface ColumnsProps {
  component: SeriesPanelComponent;
  series: SeriesPanelComponent['series'][number];
  points: unknown[];
}

/** The chart and the tiles share their columns, so that a point stands over its own tile. */
function Columns({ component, series, points }: ColumnsProps): ReactNode {
  const [picked, setPicked] = useState<string>();
  const [hovered, setHovered] = useState<number>();
  const keys = points.map((point, index) => textAt(point, component.x) || String(index));
  const pickedAt = picked === undefined ? -1 : keys.indexOf(picked);
  const marked = hovered ?? pickedAt;

  function columnAt({ currentTarget, clientX }: PointerEvent): number {
    const { left, width } = currentTarget.getBoundingClientRect();
    return Math.min(Math.floor(((clientX - left) / width) * points.length), points.length - 1);
  }

  return (
    <Box
      className={classes.columns}
      style={{ '--count': points.length, '--least': `${leastWidth(points, component.tiles)}px` }}
      onPointerMove={(event) => event.pointerType === 'mouse' && setHovered(columnAt(event))}
      onPointerLeave={() => setHovered(undefined)}
    >
      <div className={classes.plot} onPointerUp={(event) => setPicked(keys[columnAt(event)])}>
        <SeriesPlot series={series} points={points} labelEvery={component.labelEvery ?? 1} marked={marked} />
      </div>
      {points.map((point, index) => (
        <div key={index} className={classes.column} data-marked={index === marked || undefined}>
          <Tile
            item={point}
            map={component.tiles}
            isSelected={index === pickedAt}
            onSelect={() => setPicked(keys[index])}
          />
        </div>
      ))}
    </Box>
  );
}

/** Columns are as narrow as their words allow, so that the 24 hours of a day fit a desktop without scrolling. */
function leastWidth(points: unknown[], { label, value, lines = [] }: TileMap): number {
  const longest = (path: string): number => Math.max(...points.map((point) => textAt(point, path).length));
  const small = Math.max(...[label, ...lines].map(longest)) * LETTER_WIDTH.small;
  return Math.min(
    Math.max(small, longest(value) * LETTER_WIDTH.value, COLUMN_WIDTH.least),
    COLUMN_WIDTH.most,
  );
}
