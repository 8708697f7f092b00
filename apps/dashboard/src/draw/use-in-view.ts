import { useVirtualizer } from '@tanstack/react-virtual';
import { type RefObject, useCallback, useRef } from 'react';

const MAX_DRAWN_WHOLE = 100;

interface InView {
  scroller: RefObject<HTMLDivElement | null>;
  isLong: boolean;
  /** Of the lines to draw. */
  indexes: number[];
  /** The heights, in pixels, of the lines that are not drawn above and below, and of all the lines. */
  above: number;
  below: number;
  total: number;
  /** The ref of each line, which also needs its `data-index`. */
  measure: ((element: Element | null) => void) | undefined;
}

/** Of many lines, only those in view are drawn. */
export function useInView(lines: { key: string | number }[], usualHeight: number): InView {
  const isLong = lines.length > MAX_DRAWN_WHOLE;
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    enabled: isLong,
    count: lines.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => lines[index]!.key, [lines]),
    estimateSize: () => usualHeight,
    overscan: 10,
  });
  const items = virtualizer.getVirtualItems();
  const total = virtualizer.getTotalSize();
  return {
    scroller,
    isLong,
    indexes: isLong ? items.map(({ index }) => index) : [...lines.keys()],
    above: items[0]?.start ?? 0,
    below: total - (items.at(-1)?.end ?? 0),
    total,
    measure: isLong ? virtualizer.measureElement : undefined,
  };
}
