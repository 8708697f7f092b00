import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useCallback, useMemo, useRef } from 'react';
import classes from './rows.module.css';

const MAX_DRAWN_WHOLE = 100;
const USUAL_HEIGHT = 64;

interface Props<Line> {
  label: string;
  lines: Line[];
  children: (line: Line) => ReactNode;
}

/** Of a long list, only the lines in view are drawn. */
export function Lines<Line extends { key: string }>({ label, lines, children }: Props<Line>): ReactNode {
  const isLong = lines.length > MAX_DRAWN_WHOLE;
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    enabled: isLong,
    count: lines.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => lines[index]!.key, [lines]),
    estimateSize: () => USUAL_HEIGHT,
    overscan: 8,
  });
  const inView = virtualizer.getVirtualItems();
  const indexes = isLong ? inView.map(({ index }) => index) : [...lines.keys()];
  const room = isLong ? { height: virtualizer.getTotalSize(), paddingTop: inView[0]?.start } : undefined;

  return (
    <div
      ref={scroller}
      {...(isLong && { className: classes.scroller, role: 'group', 'aria-label': label, tabIndex: 0 })}
    >
      <div role="list" aria-label={label} style={room}>
        {indexes.map((index) => (
          <div
            key={lines[index]!.key}
            ref={isLong ? virtualizer.measureElement : undefined}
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
