import type { ReactNode } from 'react';
import classes from './figure-list.module.css';
import { inkOf } from './tones';

interface Props {
  figures: { label: string; value: string; note?: string; tone?: unknown }[];
  /** `cards` stand on a page, `wells` in the narrower canvas, and `bare` figures in a card that is there already. */
  look: 'cards' | 'wells' | 'bare';
}

export function FigureList({ figures, look }: Props): ReactNode {
  if (figures.length === 0) return null;
  return (
    <dl className={classes.figures} data-look={look}>
      {figures.map(({ label, value, note, tone }, index) => (
        <div key={index} dir="auto">
          <dt>{label}</dt>
          <dd className={classes.value} style={{ color: inkOf(tone) }}>
            {value}
          </dd>
          {note && <dd>{note}</dd>}
        </div>
      ))}
    </dl>
  );
}
