/** How much of each end of a long output is shown. */
const END_LENGTH = 8_000;

/** Kept past each cut until the text is scrubbed, since half a secret would not be recognised. */
const MARGIN = 4_000;

const KEPT = END_LENGTH + MARGIN;

/** The start and the end of a stream of any length, in constant memory. */
export class CappedOutput {
  private head = '';
  private tail = '';
  private length = 0;

  add(text: string): void {
    this.length += text.length;
    const room = KEPT - this.head.length;
    this.head += text.slice(0, room);
    this.tail = (this.tail + text.slice(room)).slice(-KEPT);
  }

  text(scrub: (text: string) => string): string {
    if (this.length <= 2 * KEPT) return scrub(this.head + this.tail);
    const start = scrub(this.head).slice(0, -MARGIN);
    const end = scrub(this.tail).slice(MARGIN);
    return `${start}\n[${this.length - 2 * END_LENGTH} characters left out]\n${end}`.toWellFormed();
  }
}
