import type { ReactNode } from 'react';
import type { ProgressBody, StatBody, TextBody } from '#libs/plugin-sdk';
import { Glyph } from '../../draw/glyph';
import { Quiet } from '../../draw/quiet';
import { colorOf } from '../../draw/tones';
import classes from './bodies.module.css';
import { Figure } from './parts';

export function Stat({ body: { value, icon, caption, trend, foot } }: { body: StatBody }): ReactNode {
  return (
    <div className={classes.body}>
      <div>
        <Figure value={value} icon={icon} />
        <Quiet>{caption}</Quiet>
      </div>
      {trend && <Sparkline {...trend} />}
      <Quiet>{foot}</Quiet>
    </div>
  );
}

export function ProgressBar({
  body: { value, ratio, caption, foot, tone },
}: {
  body: ProgressBody;
}): ReactNode {
  const percent = Math.round(ratio * 100);
  const background = `var(--mantine-color-${colorOf(tone ?? 'good')}-6)`;
  return (
    <div className={classes.body}>
      <div>
        <Figure value={value} />
        <Quiet>{caption}</Quiet>
      </div>
      <div>
        <div className={classes.bar} role="progressbar" aria-label={caption ?? value} aria-valuenow={percent}>
          <div style={{ width: `${percent}%`, background }} />
        </div>
        <Quiet>{foot}</Quiet>
      </div>
    </div>
  );
}

export function Sentence({ body: { text, icon, sub } }: { body: TextBody }): ReactNode {
  return (
    <div className={classes.body}>
      <div className={classes.sentence} dir="auto">
        {icon && <Glyph name={icon} size={22} />}
        {text}
      </div>
      <Quiet>{sub}</Quiet>
    </div>
  );
}

function Sparkline({ label, points }: NonNullable<StatBody['trend']>): ReactNode {
  const low = Math.min(...points);
  const range = Math.max(...points) - low;
  const heightOf = (point: number): number => (range > 0 ? (point - low) / range : 0.5);
  const line = points.map((point, index) => `${index},${1 - heightOf(point)}`).join(' ');
  const last = points.length - 1;
  return (
    <svg className={classes.sparkline} viewBox={`0 0 ${last} 1`} preserveAspectRatio="none" role="img">
      <title>{label ?? 'Trend'}</title>
      <polygon points={`0,1 ${line} ${last},1`} />
      <polyline points={line} />
    </svg>
  );
}
