import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { DetailComponent, Meta } from '#libs/plugin-sdk';
import { FactList } from '../../draw/fact-list';
import { Nothing } from '../../draw/nothing';
import { inUnit } from '../../draw/units';
import { at, valueOf } from '../../draw/values';
import { Answered } from '../answered';
import { Body } from '../body';
import type { Drawn } from '../page-context';
import { useAnswer } from '../use-answer';

/** A value longer than this takes a line of its own. */
const MAX_SHORT = 24;

export function Detail({ component, data }: Drawn<DetailComponent>): ReactNode {
  const { query, fields, body, empty } = component;
  const answer = useAnswer(query, data);
  return (
    <Answered answer={answer}>
      {(found) =>
        found === null ? (
          <Nothing>{empty}</Nothing>
        ) : (
          <Stack key={answer.question} gap="lg">
            <Facts fields={fields} data={found} />
            <Body components={body} data={found} />
          </Stack>
        )
      }
    </Answered>
  );
}

function Facts({ fields, data }: { fields: Meta[]; data: unknown }): ReactNode {
  const facts = fields.map(({ label, value, unit }) => {
    const text = inUnit(valueOf(data, value), unit, at(data, 'currency'));
    return { label, value: text, isLong: text.length > MAX_SHORT };
  });
  return <FactList facts={facts} />;
}
