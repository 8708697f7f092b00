import { BadGatewayException, Body, Controller, Get, HttpCode, HttpStatus, Post, Res } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { ImageStore } from '#libs/files';
import { Clock, LiveEvents } from '#libs/kernel';
import { checkMessageSize, Inbox, Roster, type RunReport, RunReports } from '#libs/runs';
import { EventStream, onClose } from '../http/event-stream.js';
import { chatTurnOf } from './chat-request.js';
import { CompletionStream } from './completion-stream.js';
import { type CompletionHead, completionOf } from './completion.js';
import { ChatCompletionDto } from './openai.dto.js';

/** Lets any chat client that speaks OpenAI's protocol talk to an agent. A run outlives a client that leaves. */
@ApiTags('openai')
@Controller('v1')
export class OpenAiController {
  constructor(
    private readonly roster: Roster,
    private readonly inbox: Inbox,
    private readonly images: ImageStore,
    private readonly reports: RunReports,
    private readonly events: LiveEvents,
    private readonly clock: Clock,
  ) {}

  @Get('models')
  @ApiOkResponse({ description: 'One model for each agent that is ready.' })
  async models(): Promise<object> {
    const ready = (await this.roster.list()).filter(({ problem }) => !problem);
    return {
      object: 'list',
      data: ready.map(({ id }) => ({ id, object: 'model', created: 0, owned_by: 'steward' })),
    };
  }

  @Post('chat/completions')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ description: 'A chat completion, or a stream of its chunks.' })
  async complete(@Body() request: ChatCompletionDto, @Res() response: Response): Promise<void> {
    const runId = await this.accept(request);
    const head = {
      id: `chatcmpl-${runId}`,
      created: Math.floor(this.clock.now().getTime() / 1000),
      model: request.model,
    };
    if (request.stream)
      return this.stream(runId, head, response, request.stream_options?.include_usage === true);

    const report = await this.outcomeOf(runId, response);
    if (report.status === 'failed') {
      // OpenAI's clients retry a 502, which would send the message again and repeat its tools.
      response.setHeader('X-Should-Retry', 'false');
      throw new BadGatewayException(report.run.problem);
    }
    return void response.json(completionOf(head, report));
  }

  private async accept({ model, messages, user }: ChatCompletionDto): Promise<string> {
    const { text, images, history } = chatTurnOf(messages);
    checkMessageSize(text, images.length);
    const imageIds: string[] = [];
    for (const bytes of images) imageIds.push((await this.images.save(bytes)).id);
    const { runId } = await this.inbox.accept({
      agentId: model,
      text,
      imageIds,
      history,
      clientKey: user || undefined,
    });
    return runId;
  }

  private async stream(
    runId: string,
    head: CompletionHead,
    response: Response,
    includeUsage: boolean,
  ): Promise<void> {
    const completion = new CompletionStream(new EventStream(response), head);
    const unsubscribe = this.events.subscribe(({ event }) => {
      if (event.type === 'run.text' && event.runId === runId) completion.text(event.offset, event.text);
      if (event.type === 'run.retried' && event.runId === runId) completion.retract();
    });
    completion.end(await this.outcomeOf(runId, response).finally(unsubscribe), includeUsage);
  }

  private outcomeOf(runId: string, response: Response): Promise<RunReport> {
    const clientLeft = new AbortController();
    onClose(response, () => clientLeft.abort(null));
    return this.reports.whenAtRest(runId, clientLeft.signal);
  }
}
