import { Option, SubCommand } from 'nest-commander';
import type { FindingDto, FindingQuestionDto } from '../../../server/src/watchers/findings.dto.js';
import type { AlertOfferDto } from '../../../server/src/watchers/offers.dto.js';
import type { ToolOutcomeDto } from '../api/dtos.js';
import { route } from '../api/route.js';
import { ApiCommand } from '../commands/base.js';
import { Failure } from '../failure.js';
import { oneLine, paragraphs } from '../terminal/layout.js';
import { literal } from '../terminal/printable.js';
import { howToDecide, toolOutput } from '../views/approval.view.js';

interface ActOptions {
  value?: string;
  yes?: boolean;
}

abstract class AskingCommand extends ApiCommand {
  protected async ask(ids: string[]): Promise<void> {
    const asked = await this.api.post<FindingQuestionDto>('/api/findings/ask', { ids });
    this.output.result(
      asked,
      `Asked. The answer comes as a notification, and in: steward runs show ${asked.runId}`,
    );
  }
}

@SubCommand({ name: 'ask', arguments: '<ids...>', description: "Ask a finding's agent to look into it" })
export class AskAboutFindings extends AskingCommand {
  run(ids: string[]): Promise<void> {
    return this.ask(ids);
  }
}

@SubCommand({
  name: 'act',
  arguments: '<id> <number>',
  description: "Take one of a finding's actions. A gated tool still asks",
})
export class ActOnFinding extends AskingCommand {
  async run([id, number]: [string, string], options: ActOptions): Promise<void> {
    const { actions } = await this.api.get<FindingDto>(route`/api/findings/${id}`);
    const action = actions[Number(number) - 1];
    if (!action) throw new Failure('refused', `It has no action ${number}. See: steward findings show ${id}`);
    switch (action.kind) {
      case 'open':
        return this.output.result({ route: action.route }, `It is in the dashboard, at ${action.route}`);
      case 'ask':
        return this.ask([id]);
      case 'dismiss':
        return this.output.result(await this.api.post('/api/findings/dismiss', { ids: [id] }), 'Dismissed.');
      case 'run':
      case 'fill':
        return this.call(action, options);
    }
  }

  @Option({ flags: '--value <value>', description: 'For an action that asks for one' })
  value(text: string): string {
    return text;
  }

  @Option({ flags: '--yes', description: 'For an action that asks whether you are sure' })
  yes(): boolean {
    return true;
  }

  private async call({ confirm, targets }: AlertOfferDto, { value, yes }: ActOptions): Promise<void> {
    if (confirm && !yes) throw new Failure('refused', `${oneLine(confirm, 500)} To go ahead, add --yes.`);
    const field = targets[0]?.field;
    if (field && value === undefined) this.command.error(`give "${oneLine(field.label)}" with --value`);
    const steps = targets.map(({ findingId, index, revision }) => ({ findingId, index, revision, value }));
    const [outcome] = await this.api.post<[ToolOutcomeDto]>('/api/findings/act', { steps });
    const { ok, output = null, message = '', actionId } = outcome;
    if (ok) this.output.result(outcome, toolOutput(output));
    else if (actionId) this.output.result(outcome, paragraphs(literal(message), howToDecide(actionId)));
    else this.output.refusal(outcome, literal(message));
  }
}
