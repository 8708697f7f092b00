/** A ref for an answer that may appear far from the button that asked for it, where it would go unseen. */
export function revealOnGrowth(element: HTMLElement | null): (() => void) | undefined {
  if (!element) return undefined;
  const observer = new ResizeObserver(() => {
    if (element.offsetHeight > 0) element.scrollIntoView({ block: 'nearest' });
  });
  observer.observe(element);
  return () => observer.disconnect();
}
