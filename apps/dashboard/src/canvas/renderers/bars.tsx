import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Path } from '#libs/plugin-sdk';
import { LeftOut, Nothing } from '../../draw/nothing';
import { colorOf } from '../../draw/tones';
import { inUnit } from '../../draw/units';
import { asNumber, at, textAt, valueOf } from '../../draw/values';
import { type MapOf, Missing } from './parts';
import classes from './renderers.module.css';

const MAX_BARS = 200;

interface Props {
  /** `canvas.show` can give a bar a scale and a tone of its own. */
  map: MapOf<'bars'> & { max?: Path; tone?: Path };
  data: unknown;
}

export function Bars({ map, data }: Props): ReactNode {
  const items = at(data, map.bars);
  if (!Array.isArray(items)) return <Missing what="list of bars" path={map.bars} />;
  if (items.length === 0) return <Nothing>There is nothing to compare.</Nothing>;
  const shown: unknown[] = items.slice(0, MAX_BARS);
  const amountOf = (item: unknown): number => asNumber(at(item, map.value)) ?? 0;
  const lowest = Math.min(0, ...shown.map(amountOf));
  const highest = Math.max(0, ...shown.map(amountOf));

  const bar = (item: unknown, index: number): ReactNode => {
    const amount = amountOf(item);
    const max = asNumber(at(item, map.max));
    const span = (max ?? highest) - lowest || 1;
    const share = (length: number): string => `${Math.min(length / span, 1) * 100}%`;
    const color = colorOf(at(item, map.tone) ?? (amount < 0 ? 'neutral' : 'good'));
    const currency = valueOf(item, map.currency) ?? valueOf(data, map.currency);
    const written = (value: unknown): string => inUnit(value, map.unit ?? 'number', currency);
    return (
      <li key={index}>
        <Group justify="space-between" wrap="nowrap" align="baseline">
          <bdi>{textAt(item, map.category)}</bdi>
          <Text span inherit fw={600} flex="none" maw="60%">
            {written(at(item, map.value))}
            <Text span inherit fw={400} c="dimmed">
              {max !== undefined && ` of ${written(max)}`}
            </Text>
          </Text>
        </Group>
        <div className={classes.track}>
          <span
            style={{
              insetInlineStart: share(Math.min(amount, 0) - lowest),
              width: share(Math.abs(amount)),
              background: `var(--mantine-color-${color}-6)`,
            }}
          />
        </div>
      </li>
    );
  };
  return (
    <>
      <ul className={classes.bars}>{shown.map(bar)}</ul>
      <LeftOut count={items.length - MAX_BARS} />
    </>
  );
}
