import type { CSSProperties, ReactNode } from 'react';
import { Glyph } from '../../draw/glyph';
import classes from './bodies.module.css';

interface FigureProps {
  value: string | undefined;
  icon?: string;
  ink?: string;
}

/** A long value is set smaller, so that it fits its card whole. */
export function Figure({ value = '', icon, ink }: FigureProps): ReactNode {
  const style = { color: ink, '--length': value.length + (icon ? 2 : 0) } as CSSProperties;
  return (
    <div className={classes.figure} style={style} dir="auto">
      {icon && <Glyph name={icon} size={26} />}
      {value}
    </div>
  );
}
