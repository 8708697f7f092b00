import type { ReactNode } from 'react';
import type { StatsComponent } from '#libs/plugin-sdk';
import { FigureList } from '../../draw/figure-list';
import { Nothing } from '../../draw/nothing';
import { inUnit } from '../../draw/units';
import { at, valueOf } from '../../draw/values';
import { Answered } from '../answered';
import type { Drawn } from '../page-context';
import { useAnswer } from '../use-answer';

export function Stats({ component, data }: Drawn<StatsComponent>): ReactNode {
  return (
    <Answered answer={useAnswer(component.query, data, { isSteady: true })}>
      {(answer) =>
        answer === null ? (
          <Nothing>{component.empty}</Nothing>
        ) : (
          <FigureList
            look="cards"
            figures={component.items.map((item) => ({
              ...item,
              value: inUnit(valueOf(answer, item.value), item.unit, at(answer, 'currency')),
            }))}
          />
        )
      }
    </Answered>
  );
}
