import type { ReactNode } from 'react';
import type { ExpandComponent } from '#libs/plugin-sdk';
import { Nothing } from '../../draw/nothing';
import { textOf } from '../../draw/values';
import { Disclosure } from '../../ui/disclosure';
import { Answered } from '../answered';
import { Body } from '../body';
import type { Drawn } from '../page-context';
import { useAnswer } from '../use-answer';

export function Expand({ component, data }: Drawn<ExpandComponent>): ReactNode {
  return (
    <Disclosure label={textOf(data, component.label) || 'More'}>
      <Opened component={component} data={data} />
    </Disclosure>
  );
}

function Opened({ component: { query, body, empty }, data }: Drawn<ExpandComponent>): ReactNode {
  return (
    <Answered answer={useAnswer(query, data)} height={48}>
      {(answer) =>
        query && answer === null ? <Nothing>{empty}</Nothing> : <Body components={body} data={answer} />
      }
    </Answered>
  );
}
