const FIRST_DELAY_MS = 250;
const MAX_DELAY_MS = 60_000;

/** How long a plugin that keeps failing stays down. One fault costs nothing, and each further one doubles it. */
export class BackOff {
  private faults = 0;
  private lastFaultAt = 0;

  noteFault(now: number): void {
    this.faults++;
    this.lastFaultAt = now;
  }

  noteSuccess(): void {
    this.faults = 0;
  }

  remainingMs(now: number): number {
    if (this.faults < 2) return 0;
    const delay = Math.min(FIRST_DELAY_MS * 2 ** (this.faults - 2), MAX_DELAY_MS);
    return Math.max(0, this.lastFaultAt + delay - now);
  }
}
