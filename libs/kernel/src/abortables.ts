/** Work in flight in this process, which can be aborted by the key that it runs under. */
export class Abortables {
  private readonly keys = new Map<AbortController, string | null>();

  async run<T>(
    key: string | null,
    outer: AbortSignal,
    work: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const controller = new AbortController();
    const forward = (): void => controller.abort(outer.reason);
    if (outer.aborted) forward();
    outer.addEventListener('abort', forward);
    this.keys.set(controller, key);
    try {
      return await work(controller.signal);
    } finally {
      this.keys.delete(controller);
      outer.removeEventListener('abort', forward);
    }
  }

  activeKeys(): string[] {
    return [...this.keys.values()].filter((key) => key !== null);
  }

  abort(key: string, why: string): void {
    for (const [controller, its] of this.keys) {
      if (its === key) controller.abort(new DOMException(why, 'AbortError'));
    }
  }
}
