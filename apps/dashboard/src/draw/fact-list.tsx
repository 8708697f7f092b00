import type { ReactNode } from 'react';
import classes from './fact-list.module.css';

interface Props {
  /** A long one takes a line of its own. */
  facts: { label: string; value: ReactNode; isLong: boolean }[];
  /** Sets them close together, where they would otherwise stand in columns. */
  isPacked?: boolean;
}

export function FactList({ facts, isPacked }: Props): ReactNode {
  if (facts.length === 0) return null;
  return (
    <dl className={classes.facts} data-packed={isPacked}>
      {facts.map(({ label, value, isLong }, index) => (
        <div key={index} data-long={isLong || undefined}>
          <dt>{label}</dt>
          <dd dir="auto">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
