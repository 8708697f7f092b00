import type { RunDto, ToolCallDto, TraceDto } from '../api/dtos.js';
import type { Output } from '../terminal/output.js';
import { indent } from '../terminal/layout.js';
import { drawingText } from '../views/drawing.view.js';
import { callLine, hasEnded, outcomeLine } from '../views/run.view.js';

/** Turns successive readings of one run into a transcript in which everything appears once. */
export class RunPrinter {
  private stepCount = 0;
  /** What has been printed of the step being written. */
  private written = '';
  private readonly openCalls = new Set<string>();

  constructor(private readonly output: Pick<Output, 'write' | 'line' | 'endLine'>) {}

  needsTrace(run: RunDto): boolean {
    return run.steps > this.stepCount || this.openCalls.size > 0;
  }

  showSteps(steps: TraceDto['steps']): void {
    for (const [index, { text, toolCalls }] of steps.entries()) {
      if (index >= this.stepCount) this.finishStep(text, toolCalls);
      for (const call of toolCalls.filter(hasEnded)) {
        if (this.openCalls.delete(call.id)) this.showOutcome(call);
      }
    }
  }

  showDraft({ draft, steps }: RunDto): void {
    if (draft && steps === this.stepCount) this.extendTo(draft);
  }

  private showOutcome(call: ToolCallDto): void {
    const drawing = drawingText(call);
    if (drawing) this.output.line(indent(drawing));
    else this.output.line(indent(outcomeLine(call)), 'dim');
  }

  private finishStep(text: string, calls: ToolCallDto[]): void {
    this.extendTo(text);
    this.output.endLine();
    this.written = '';
    this.stepCount++;
    for (const call of calls) {
      this.openCalls.add(call.id);
      this.output.line(callLine(call), 'dim');
    }
  }

  private extendTo(answer: string): void {
    const text = answer.trimStart();
    if (this.written.startsWith(text)) return;
    if (!text.startsWith(this.written)) {
      this.output.line('(The answer was interrupted, and starts again.)', 'dim');
      this.written = '';
    }
    this.output.write(text.slice(this.written.length));
    this.written = text;
  }
}
