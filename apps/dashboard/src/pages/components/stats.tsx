import { Paper } from '@mantine/core';
import type { ReactNode } from 'react';
import type { StatsComponent } from '#libs/plugin-sdk';
import { Nothing } from '../../draw/nothing';
import { inkOf } from '../../draw/tones';
import { inUnit } from '../../draw/units';
import { at, valueOf } from '../../draw/values';
import { Answered } from '../answered';
import type { Drawn } from '../page-context';
import { useAnswer } from '../use-answer';
import classes from './figures.module.css';

export function Stats({ component, data }: Drawn<StatsComponent>): ReactNode {
  return (
    <Answered answer={useAnswer(component.query, data, { isSteady: true })}>
      {(answer) =>
        answer === null ? (
          <Nothing>{component.empty}</Nothing>
        ) : (
          <dl className={classes.stats}>
            {component.items.map(({ label, value, unit, tone }, index) => (
              <Paper key={index} withBorder radius="lg" px="md" py="sm">
                <dt>{label}</dt>
                <dd style={{ color: inkOf(tone) }}>
                  {inUnit(valueOf(answer, value), unit, at(answer, 'currency'))}
                </dd>
              </Paper>
            ))}
          </dl>
        )
      }
    </Answered>
  );
}
