import type { ReactNode } from 'react';
import type { TilesComponent } from '#libs/plugin-sdk';
import { LeftOut, Nothing } from '../../draw/nothing';
import { MAX_TILES, Tile } from '../../draw/tile';
import { at, rowsAt, textAt } from '../../draw/values';
import { Answered } from '../answered';
import type { Drawn } from '../page-context';
import { useAnswer } from '../use-answer';
import { useChoice } from '../use-choice';
import classes from './figures.module.css';

export function Tiles({ component, data }: Drawn<TilesComponent>): ReactNode {
  const { select, layout = 'grid', title = 'Tiles' } = component;
  const answer = useAnswer(component.query, data, { isSteady: true, chooses: select?.param });
  const all = rowsAt(answer.value, component.items);
  const items = all.slice(0, MAX_TILES);
  const keys = items.map((item) => textAt(item, select?.key));
  const [chosen, choose] = useChoice(select?.param, answer.isLoading ? undefined : keys.filter(Boolean));
  const needsFocusToScroll = layout === 'strip' && !select;
  return (
    <Answered answer={answer} height={124}>
      {() =>
        items.length === 0 ? (
          <Nothing>{component.empty}</Nothing>
        ) : (
          <>
            <div
              className={classes.tiles}
              data-layout={layout}
              role="group"
              aria-label={title}
              tabIndex={needsFocusToScroll ? 0 : undefined}
            >
              {keys.map((key, index) => (
                <Tile
                  key={index}
                  item={items[index]}
                  map={component}
                  tone={at(items[index], component.tone)}
                  isSelected={key === chosen}
                  onSelect={key ? () => choose(key) : undefined}
                />
              ))}
            </div>
            <LeftOut count={all.length - MAX_TILES} />
          </>
        )
      }
    </Answered>
  );
}
