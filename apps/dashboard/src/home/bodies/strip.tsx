import type { ReactNode } from 'react';
import type { StripBody, WidgetSize } from '#libs/plugin-sdk';
import { Glyph } from '../../draw/glyph';
import { Quiet } from '../../draw/quiet';
import classes from './bodies.module.css';
import { Figure } from './parts';

const TILES = { small: 4, medium: 6 };

export function Strip({
  body: { icon, value, caption, items },
  size,
}: {
  body: StripBody;
  size: WidgetSize;
}): ReactNode {
  return (
    <div className={classes.body}>
      <div>
        <Figure value={value} icon={icon} />
        <Quiet>{caption}</Quiet>
      </div>
      <ul className={classes.tiles} data-size={size}>
        {items.slice(0, TILES[size]).map((item, index) => (
          <li key={index} title={`${item.label}: ${item.value}`}>
            <span>{item.label}</span>
            {item.icon && <Glyph name={item.icon} size={18} />}
            <b>{item.value}</b>
          </li>
        ))}
      </ul>
    </div>
  );
}
