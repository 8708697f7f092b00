import type { ReactNode } from 'react';
import type { SectionComponent } from '#libs/plugin-sdk';
import { Nothing } from '../../draw/nothing';
import { Body, Inline } from '../body';
import { Headed } from '../heading';
import type { Drawn } from '../page-context';
import { holds } from '../refs';

export function Section({ component, data }: Drawn<SectionComponent>): ReactNode {
  const { title, note, actions, body, empty } = component;
  const isEmpty = !body.some(({ when }) => holds(when, data));
  return (
    <Headed title={title} note={note} actions={actions && <Inline components={actions} data={data} />}>
      {isEmpty && empty ? <Nothing>{empty}</Nothing> : <Body components={body} data={data} />}
    </Headed>
  );
}
