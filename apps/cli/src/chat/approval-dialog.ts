import type { ApprovalDto, ApproveDto } from '../api/dtos.js';
import { oneLine } from '../terminal/layout.js';
import type { Output } from '../terminal/output.js';
import { literal } from '../terminal/printable.js';
import { approvalCard } from '../views/approval.view.js';
import type { LineReader } from './line-reader.js';

export type Decision = { verb: 'approve'; body: ApproveDto } | { verb: 'reject'; body: { reason?: string } };

/** Asks the owner about one request. Only a whole, known word approves it. */
export class ApprovalDialog {
  constructor(
    private readonly reader: LineReader,
    private readonly output: Output,
  ) {}

  /** Undefined when the input ends or the signal fires before there is an answer. */
  async ask(approval: ApprovalDto, signal: AbortSignal): Promise<Decision | undefined> {
    this.output.line(approvalCard(approval), 'yellow');
    for (;;) {
      const standing = approval.canRemember ? ', c for this conversation, a for always' : '';
      this.output.line(`Approve? y for yes${standing}, n for no (a reason may follow)`, 'bold');
      const answer = await this.reader.answer('? ', signal);
      if (answer === undefined) return undefined;

      const decision = decisionOf(answer, approval.canRemember);
      if (decision?.verb === 'reject') return decision;
      if (decision) {
        const choices = await this.pickAll(approval, signal);
        return choices && { verb: 'approve', body: { ...decision.body, choices } };
      }
    }
  }

  private async pickAll({ choices }: ApprovalDto, signal: AbortSignal): Promise<ApproveDto['choices']> {
    const picked: Record<string, string> = {};
    for (const choice of choices) {
      const option = await this.pick(choice, signal);
      if (option === undefined) return undefined;
      picked[choice.key] = option;
    }
    return picked;
  }

  private async pick(
    choice: ApprovalDto['choices'][number],
    signal: AbortSignal,
  ): Promise<string | undefined> {
    const { label, options } = choice;
    const list = options.map((option, index) => `  ${index + 1}. ${oneLine(literal(option), Infinity)}`);
    for (;;) {
      this.output.line(`${oneLine(label)} (Enter for ${options.indexOf(choice.default) + 1})`, 'bold');
      this.output.line(list.join('\n'));
      const answer = await this.reader.answer('? ', signal);
      if (answer === undefined) return undefined;
      const option = answer === '' ? choice.default : options[Number(answer) - 1];
      if (option !== undefined) return option;
    }
  }
}

function decisionOf(answer: string, canRemember: boolean): Decision | undefined {
  if (/^(y|yes)$/i.test(answer)) return { verb: 'approve', body: {} };
  if (canRemember && /^(c|conversation)$/i.test(answer))
    return { verb: 'approve', body: { remember: 'conversation' } };
  if (canRemember && /^(a|always)$/i.test(answer)) return { verb: 'approve', body: { remember: 'always' } };
  const refusal = /^no?(?:[\s,:]+(?<reason>.*))?$/i.exec(answer);
  return refusal ? { verb: 'reject', body: { reason: refusal.groups?.reason || undefined } } : undefined;
}
