import type { ReactNode } from 'react';
import { LeftOut, Nothing } from '../../draw/nothing';
import { inkOf } from '../../draw/tones';
import { inUnit } from '../../draw/units';
import { at, isRecord } from '../../draw/values';
import { figureText, Missing, type ViewProps } from './parts';
import classes from './renderers.module.css';
import { wordsOf } from './structured';

const MAX_ENTRIES = 200;

export function KeyValue({ map, data }: ViewProps<'keyvalue'>): ReactNode {
  const source = at(data, map.from);
  if (!isRecord(source) && !map.pairs?.length) return <Missing what="object" path={map.from} />;
  const entries = isRecord(source) ? Object.entries(source) : [];
  const pairs = [
    ...(map.pairs ?? []).map((pair) => ({ ...pair, text: figureText(data, pair) })),
    ...entries
      .slice(0, MAX_ENTRIES)
      .map(([key, value]) => ({ label: wordsOf(key), text: inUnit(value), tone: undefined })),
  ];
  if (pairs.length === 0) return <Nothing>There are no figures.</Nothing>;
  return (
    <>
      <dl className={classes.pairs}>
        {pairs.map(({ label, text, tone }, index) => (
          <div key={index}>
            <dt>{label}</dt>
            <dd style={{ color: inkOf(tone), fontWeight: 560 }}>{text}</dd>
          </div>
        ))}
      </dl>
      <LeftOut count={entries.length - MAX_ENTRIES} />
    </>
  );
}
