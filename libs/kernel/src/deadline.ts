/**
 * Waits for work that may ignore its signal. Rejects with a `TimeoutError` at the deadline, or with the
 * reason of `outer` when that aborts, and aborts the work's own signal either way.
 */
export async function withDeadline<T>(
  milliseconds: number,
  work: (signal: AbortSignal) => Promise<T>,
  outer?: AbortSignal,
): Promise<T> {
  outer?.throwIfAborted();
  const controller = new AbortController();
  const cutOff = Promise.withResolvers<never>();
  const abort = (reason: unknown): void => {
    cutOff.reject(reason);
    controller.abort(reason);
  };
  const onOuterAbort = (): void => abort(outer?.reason);
  const timer = setTimeout(() => {
    abort(new DOMException(`No answer came within ${milliseconds / 1000} s.`, 'TimeoutError'));
  }, milliseconds);
  outer?.addEventListener('abort', onOuterAbort);
  try {
    return await Promise.race([cutOff.promise, work(controller.signal)]);
  } finally {
    clearTimeout(timer);
    outer?.removeEventListener('abort', onOuterAbort);
  }
}

/** Waits for the work, but no longer than that. Its outcome is not passed on. */
export function settlesWithin(milliseconds: number, work: Promise<unknown>): Promise<boolean> {
  return withDeadline(milliseconds, () => Promise.allSettled([work])).then(
    () => true,
    () => false,
  );
}
