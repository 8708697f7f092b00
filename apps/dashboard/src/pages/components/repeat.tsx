import { Button, Divider, Stack } from '@mantine/core';
import { Fragment, type ReactNode, useEffect, useState } from 'react';
import type { RepeatComponent } from '#libs/plugin-sdk';
import { Nothing } from '../../draw/nothing';
import { rowsAt } from '../../draw/values';
import { Answered } from '../answered';
import { Body } from '../body';
import type { Drawn } from '../page-context';
import { holds, keyedRows } from '../refs';
import { useAnswer } from '../use-answer';

/** Each row can ask queries of its own, so a long run of them is drawn a part at a time. */
const AT_A_TIME = 50;
const PATIENCE_MS = 600;

export function Repeat({ component, data }: Drawn<RepeatComponent>): ReactNode {
  const { poll, body, empty } = component;
  const [limit, setLimit] = useState(AT_A_TIME);
  const answer = useAnswer(component.query, data, {
    pollIn: (latest) => poll !== undefined && holds(poll.while, latest) && poll.seconds,
  });
  const rows = keyedRows(rowsAt(answer.value, component.rows), component.key);
  // With no `empty` it may well draw nothing, as warnings do, and room held for that would make the page jump.
  const isLoading = useIsLasting(answer.isLoading) || (answer.isLoading && empty !== undefined);

  function draw(): ReactNode {
    if (rows.length === 0) return empty && <Nothing>{empty}</Nothing>;
    return (
      <Stack key={answer.question}>
        {rows.slice(0, limit).map(({ key, row }, index) => (
          <Fragment key={key}>
            {index > 0 && body.length > 1 && <Divider color="var(--line)" />}
            <Body components={body} data={row} />
          </Fragment>
        ))}
        {rows.length > limit && (
          <Button variant="subtle" size="xs" onClick={() => setLimit(limit + AT_A_TIME)}>
            Show more
          </Button>
        )}
      </Stack>
    );
  }

  return <Answered answer={{ ...answer, isLoading }}>{draw}</Answered>;
}

function useIsLasting(isOn: boolean): boolean {
  const [hasLasted, setLasted] = useState(false);
  useEffect(() => {
    if (!isOn) return setLasted(false);
    const timer = setTimeout(() => setLasted(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [isOn]);
  return isOn && hasLasted;
}
