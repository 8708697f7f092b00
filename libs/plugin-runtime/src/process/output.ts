import { StringDecoder } from 'node:string_decoder';
import { clip } from '#libs/kernel';

const WINDOW_MS = 10_000;
const MAX_MEBIBYTES = 4;
const MAX_LOGGED_LINES = 1_000;
const MAX_LINE_LENGTH = 64 * 1024;
/** The frame around a notice, so that a flood of empty ones counts too. */
const NOTICE_BYTES = 48;

/** What a plugin prints, logs and announces, none of which waits for an answer. Throws when that is a flood. */
export class Output {
  private readonly decoder = new StringDecoder();
  private unfinished = '';
  private lastError: string | undefined;
  private lastPlace = '';
  private window = { endsAt: 0, bytes: 0, lines: 0 };

  constructor(private readonly log: (line: string) => void) {}

  take(chunk: Buffer): void {
    this.spend(chunk.length);
    const lines = (this.unfinished + this.decoder.write(chunk)).split('\n');
    this.unfinished = (lines.pop() ?? '').slice(0, MAX_LINE_LENGTH);
    for (const line of lines) {
      if (/^(\w*Error\b|FATAL ERROR|bwrap:)/.test(line)) this.lastError = line + this.lastPlace;
      const place = /^file:.*\/([^/]+:\d+)$/.exec(line.slice(0, 2_000))?.[1];
      if (place) this.lastPlace = ` (at ${place})`;
      if (line.trim()) this.line(line);
    }
  }

  /** Counts a notice against the limit. */
  notice(bytes: number): void {
    this.spend(bytes + NOTICE_BYTES);
  }

  line(line: string): void {
    const count = ++this.window.lines;
    if (count < MAX_LOGGED_LINES) this.log(line);
    if (count === MAX_LOGGED_LINES) this.log('It is logging too fast, so some lines are left out.');
  }

  explainExit(how: string): string {
    const exit = `Its process ended with ${how}`;
    return this.lastError ? `${exit}, after: ${clip(this.lastError, 1_000)}` : exit;
  }

  private spend(bytes: number): void {
    const now = performance.now();
    if (now > this.window.endsAt) this.window = { endsAt: now + WINDOW_MS, bytes: 0, lines: 0 };
    this.window.bytes += bytes;
    if (this.window.bytes > MAX_MEBIBYTES * 1024 * 1024) {
      throw new Error(`It flooded its output, with over ${MAX_MEBIBYTES} MiB in ${WINDOW_MS / 1000} s`);
    }
  }
}
