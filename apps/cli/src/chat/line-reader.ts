import { createInterface, type Interface, type Key } from 'node:readline';

type Input = NodeJS.ReadableStream & { isTTY?: boolean };

/** Asks the terminal to mark where a paste starts and ends. */
const PASTE_MARKS = { on: '\u001b[?2004h', off: '\u001b[?2004l' };

/** The owner's side of a chat. It keeps what is typed while an agent is still working. */
export class LineReader {
  private readonly readline: Interface;
  private readonly isTerminal: boolean;
  private readonly lines: string[] = [];
  /** Pasted lines, which wait for the owner's own Enter. */
  private readonly pasted: string[] = [];
  private isPasting = false;
  private isClosed = false;
  private wake = (): void => undefined;

  constructor(input: Input, output: NodeJS.WritableStream, onInterrupt: () => void) {
    this.isTerminal = input.isTTY === true;
    this.readline = createInterface({ input, output, terminal: this.isTerminal, crlfDelay: Infinity })
      .on('SIGINT', onInterrupt)
      .on('line', (line) => {
        this.pasted.push(line);
        if (this.isPasting) return;
        this.lines.push(this.pasted.splice(0).join('\n'));
        this.wake();
      })
      .on('close', () => {
        this.isClosed = true;
        if (this.isTerminal) output.write(PASTE_MARKS.off);
        this.wake();
      });
    if (this.isTerminal) output.write(PASTE_MARKS.on);
    input.on('keypress', (_text: string, { name }: Key) => {
      if (name === 'paste-start' || name === 'paste-end') this.isPasting = name === 'paste-start';
    });
  }

  /** The next message, or undefined at the end of input. Lines pasted into a terminal together make one. */
  async message(prompt: string): Promise<string | undefined> {
    if (!(await this.waitForLine(0, prompt))) return undefined;
    return this.lines.splice(0, this.isTerminal ? Infinity : 1).join('\n');
  }

  /** In a terminal, a line typed before the question was shown never answers it. It stays a message. */
  async answer(prompt: string, signal: AbortSignal): Promise<string | undefined> {
    const index = this.isTerminal ? this.lines.length : 0;
    if (!(await this.waitForLine(index, prompt, signal))) return undefined;
    return this.lines.splice(index, 1)[0]?.trim();
  }

  close(): void {
    this.readline.close();
  }

  private async waitForLine(index: number, prompt: string, signal?: AbortSignal): Promise<boolean> {
    const mustWait = (): boolean => this.lines.length <= index && !this.isClosed && !signal?.aborted;
    if (mustWait()) this.showPrompt(prompt);
    signal?.addEventListener('abort', () => this.wake(), { once: true });
    while (mustWait()) await new Promise<void>((resolve) => (this.wake = resolve));
    this.readline.setPrompt('');
    return this.lines.length > index && !signal?.aborted;
  }

  private showPrompt(prompt: string): void {
    if (!this.isTerminal) return;
    this.readline.setPrompt(prompt);
    this.readline.prompt(true);
  }
}
