import { Box, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { HeroComponent, TileIcon } from '#libs/plugin-sdk';
import { Glyph } from '../../draw/glyph';
import { Nothing } from '../../draw/nothing';
import { lookUp, textAt, textOf } from '../../draw/values';
import { Answered } from '../answered';
import type { Drawn } from '../page-context';
import { useAnswer } from '../use-answer';
import classes from './figures.module.css';

const MAX_SHORT = 7;
const TINTS: Record<string, string> = {
  sun: 'yellow-7',
  'partly-cloudy': 'yellow-7',
  cloud: 'gray-5',
  fog: 'gray-5',
  wind: 'cyan-6',
  snow: 'cyan-6',
  rain: 'blue-5',
  drizzle: 'blue-5',
  storm: 'violet-5',
  'moon-clear': 'indigo-4',
  'moon-cloud': 'indigo-4',
} satisfies Partial<Record<TileIcon, string>>;

export function Hero({ component, data }: Drawn<HeroComponent>): ReactNode {
  return (
    <Answered answer={useAnswer(component.query, data, { isSteady: true })} height={150}>
      {(answer) => <Banner component={component} data={answer} />}
    </Answered>
  );
}

function Banner({ component, data }: Drawn<HeroComponent>): ReactNode {
  const value = textAt(data, component.value);
  if (!value) return <Nothing>{component.empty}</Nothing>;
  const icon = textOf(data, component.icon);
  const facts = component.facts.filter(({ path }) => textAt(data, path));
  return (
    <Box
      className={classes.hero}
      style={{ '--tint': `var(--mantine-color-${lookUp(TINTS, icon) ?? 'pine-5'})` }}
    >
      <Group gap="lg" wrap="nowrap">
        <span className={classes.heroGlyph}>
          <Glyph name={icon} size={76} />
        </span>
        <div>
          <div className={classes.heroValue} data-long={value.length > MAX_SHORT || undefined}>
            {value}
          </div>
          <Text fw={500} mt={6}>
            {textAt(data, component.title)}
          </Text>
          <Text size="sm" c="dimmed">
            {component.note}
          </Text>
        </div>
      </Group>
      {facts.length > 0 && (
        <dl className={classes.heroFacts}>
          {facts.map(({ label, path }, index) => (
            <div key={index}>
              <dt>{label}</dt>
              <dd>{textAt(data, path)}</dd>
            </div>
          ))}
        </dl>
      )}
    </Box>
  );
}
