import type { ReactNode } from 'react';
import type { ListComponent } from '#libs/plugin-sdk';
import { Answered } from '../answered';
import type { Drawn } from '../page-context';
import { ListRows, type Picker } from '../rows/list-rows';
import { useAnswer } from '../use-answer';

export function List({ component, data, picker }: Drawn<ListComponent> & { picker?: Picker }): ReactNode {
  const answer = useAnswer(component.query, data);
  return (
    <Answered answer={answer} height={130}>
      {(found) => (
        <ListRows key={answer.question} list={component} answer={found} around={data} picker={picker} />
      )}
    </Answered>
  );
}
