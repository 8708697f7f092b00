import { Badge, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { LeftOut, Nothing } from '../../draw/nothing';
import { at } from '../../draw/values';
import { diffLines } from './diff-lines';
import { Metadata, Missing, Subtitle, type ViewProps } from './parts';
import classes from './renderers.module.css';

const MAX_LINES = 3_000;

export function Diff({ map, data }: ViewProps<'diff'>): ReactNode {
  const diff = at(data, map.diff);
  if (typeof diff !== 'string') return <Missing what="diff" path={map.diff} />;
  const lines = diff.trim() ? diffLines(diff) : [];
  const count = (wanted: string): number => lines.filter(({ kind }) => kind === wanted).length;
  const isNumbered = lines.some(({ number }) => number !== undefined);
  return (
    <>
      <Group gap="xs">
        <Subtitle data={data} title={map.title} />
        <Badge color="pine">{count('added')} added</Badge>
        <Badge color="red">{count('removed')} removed</Badge>
      </Group>
      <Metadata data={data} entries={map.metadata} />
      {lines.length === 0 ? (
        <Nothing>Nothing changed.</Nothing>
      ) : (
        <div className={classes.diff}>
          {lines.slice(0, MAX_LINES).map(({ kind, text, number }, index) => (
            <div key={index} data-kind={kind}>
              {isNumbered && <span className={classes.number}>{number}</span>}
              <span>{text}</span>
            </div>
          ))}
        </div>
      )}
      <LeftOut count={lines.length - MAX_LINES} />
    </>
  );
}
