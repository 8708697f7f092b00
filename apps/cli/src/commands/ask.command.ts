import { Command, Option } from 'nest-commander';
import { messageOf } from '#libs/kernel';
import { ApiClient } from '../api/api.client.js';
import type { AcceptedDto, RunDto, SendMessageDto, TraceDto } from '../api/dtos.js';
import { pendingCards } from '../api/pending-cards.js';
import { route } from '../api/route.js';
import { RunWaiter } from '../api/run-waiter.js';
import { uploadImage } from '../api/upload-image.js';
import { paragraphs } from '../terminal/layout.js';
import { Output } from '../terminal/output.js';
import { textOrInput } from '../terminal/standard-input.js';
import { drawingText } from '../views/drawing.view.js';
import { runWords } from '../views/run.view.js';
import { ApiCommand } from './base.js';

interface Options {
  conversation?: string;
  image?: string[];
}

@Command({
  name: 'ask',
  arguments: '<agent> <text>',
  description: 'Send one message and wait for the answer. A text of - is read from standard input',
})
export class AskCommand extends ApiCommand {
  constructor(
    api: ApiClient,
    output: Output,
    private readonly waiter: RunWaiter,
  ) {
    super(api, output);
  }

  async run([agentId, text]: [string, string], { conversation, image = [] }: Options): Promise<void> {
    const message: SendMessageDto = {
      agentId,
      text: await textOrInput(text),
      conversationId: conversation,
      imageIds: await Promise.all(image.map((path) => uploadImage(this.api, path))),
    };
    const accepted = this.api.post<AcceptedDto>('/api/messages', message);
    // The run may have begun before its id comes back.
    process.on('SIGINT', () => this.stop(accepted));
    await this.report(await this.waiter.atRest((await accepted).runId));
  }

  @Option({ flags: '--conversation <id>', description: 'Continue this conversation' })
  conversation(id: string): string {
    return id;
  }

  @Option({ flags: '--image <path>', description: 'Attach an image. May be repeated' })
  image(path: string, earlier: string[] = []): string[] {
    return [...earlier, path];
  }

  private stop(accepted: Promise<AcceptedDto>): void {
    accepted
      .then(({ runId }) => this.api.post(route`/api/runs/${runId}/stop`))
      .catch((error: unknown) => this.output.note(messageOf(error)));
  }

  private async report(run: RunDto): Promise<void> {
    const { conversationId, id: runId, status, text, actionIds } = run;
    const drawings = await this.drawingsOf(run);
    const value = {
      conversationId,
      runId,
      status,
      text,
      actionIds,
      ...(drawings.length > 0 && { drawings }),
    };
    if (status === 'failed' || status === 'stopped') return this.output.refusal(value, runWords(run));

    const cards = await pendingCards(this.api, actionIds);
    this.output.result(value, paragraphs(...drawings, text, ...cards));
  }

  /** A run of one step that is done has called no tool. */
  private async drawingsOf({ id, status, steps: count }: RunDto): Promise<string[]> {
    if (status === 'done' && count === 1) return [];
    const { steps } = await this.api.get<TraceDto>(route`/api/runs/${id}/trace`);
    return steps.flatMap(({ toolCalls }) => toolCalls.flatMap((call) => drawingText(call) ?? []));
  }
}
