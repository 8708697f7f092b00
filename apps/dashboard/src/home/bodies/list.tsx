import type { ReactNode } from 'react';
import type { ListBody } from '#libs/plugin-sdk';
import { Quiet } from '../../draw/quiet';
import { inkOf } from '../../draw/tones';
import classes from './bodies.module.css';

type Row = ListBody['rows'][number] & { imageUrl?: string };

export function List({ body: { rows, more, wrap } }: { body: ListBody }): ReactNode {
  return (
    <div className={classes.body}>
      <ul className={classes.list} data-wrap={wrap || undefined} data-dense={rows.length > 3 || undefined}>
        {rows.map(({ title, sub, side, tone, imageUrl }: Row, index) => (
          <li key={index}>
            {imageUrl && <img src={imageUrl} alt="" />}
            <div className={classes.rowText}>
              <div className={classes.rowTitle} dir="auto" title={title}>
                {title}
              </div>
              <Quiet>{sub}</Quiet>
            </div>
            {side && (
              <div className={classes.side} style={{ color: inkOf(tone) }}>
                {side}
              </div>
            )}
          </li>
        ))}
      </ul>
      <Quiet>{more}</Quiet>
    </div>
  );
}
