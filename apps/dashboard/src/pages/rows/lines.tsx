import { type ReactNode, useMemo } from 'react';
import { useInView } from '../../draw/use-in-view';
import classes from './rows.module.css';

const USUAL_HEIGHT = 64;

interface Props<Line> {
  label: string;
  lines: Line[];
  children: (line: Line) => ReactNode;
}

/** Of a long list, only the lines in view are drawn. */
export function Lines<Line extends { key: string }>({ label, lines, children }: Props<Line>): ReactNode {
  const { scroller, isLong, indexes, above, total, measure } = useInView(lines, USUAL_HEIGHT);
  const room = isLong ? { height: total, paddingTop: above } : undefined;

  return (
    <div
      ref={scroller}
      {...(isLong && { className: classes.scroller, role: 'group', 'aria-label': label, tabIndex: 0 })}
    >
      <div role="list" aria-label={label} style={room}>
        {indexes.map((index) => (
          <div
            key={lines[index]!.key}
            ref={measure}
            className={classes.line}
            role="listitem"
            aria-posinset={index + 1}
            aria-setsize={lines.length}
            data-index={index}
          >
            <Content line={lines[index]!} draw={children} />
          </div>
        ))}
      </div>
    </div>
  );
}

/** Scrolling draws only the lines that come into view. */
function Content<Line>({ line, draw }: { line: Line; draw: (line: Line) => ReactNode }): ReactNode {
  return useMemo(() => draw(line), [line, draw]);
}
