import { SubCommand } from 'nest-commander';
import { messageOf } from '#libs/kernel';
import { ApiClient } from '../api/api.client.js';
import type { AcceptedDto, RunDto } from '../api/dtos.js';
import { pendingCards } from '../api/pending-cards.js';
import { route } from '../api/route.js';
import { RunWaiter } from '../api/run-waiter.js';
import { ApiCommand } from '../commands/base.js';
import { indent, paragraphs } from '../terminal/layout.js';
import { Output } from '../terminal/output.js';
import { textOrInput } from '../terminal/standard-input.js';
import { runWords } from '../views/run.view.js';
import type { GroupDto } from './dtos.js';
import { runsOfExchange } from './exchange.js';

@SubCommand({
  name: 'say',
  arguments: '<group> <text>',
  description: 'Send one message, and wait until the group is done or needs you',
})
export class SayInGroup extends ApiCommand {
  constructor(
    api: ApiClient,
    output: Output,
    private readonly waiter: RunWaiter,
  ) {
    super(api, output);
  }

  async run([name, text]: [string, string]): Promise<void> {
    const { id: conversationId, coordinator } = await this.api.get<GroupDto>(route`/api/groups/${name}`);
    const message = { agentId: coordinator, conversationId, text: await textOrInput(text) };
    const { runId: requestId } = await this.api.post<AcceptedDto>('/api/messages', message);
    process.on('SIGINT', () => this.stop(conversationId));

    const runs: RunDto[] = [];
    for await (const { id } of runsOfExchange(this.api, conversationId, requestId)) {
      const run = await this.waiter.atRest(id);
      runs.push(run);
      // Only a heading starts at the margin, so no member can pass for another.
      if (runWords(run)) this.output.line(`${run.agentId}\n${indent(runWords(run))}`);
      if (run.status === 'awaiting-approval') break;
    }
    await this.report(conversationId, requestId, runs);
  }

  private async report(conversationId: string, requestId: string, runs: RunDto[]): Promise<void> {
    const { status, actionIds = [] } = runs.at(-1) ?? {};
    const turns = runs.map((run) => ({
      runId: run.id,
      agentId: run.agentId,
      status: run.status,
      text: run.text,
    }));
    const value = { conversationId, requestId, status, turns, actionIds };
    if (status === 'failed' || status === 'stopped') return this.output.refusal(value, '');
    const cards = await pendingCards(this.api, actionIds);
    this.output.result(value, paragraphs(...cards));
  }

  private stop(conversationId: string): void {
    this.api
      .post(route`/api/conversations/${conversationId}/stop`)
      .catch((error: unknown) => this.output.note(messageOf(error)));
  }
}
