import { Controller, Get, Req, Res } from '@nestjs/common';
import { ApiOkResponse, ApiProduces, ApiTags } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { LiveEvents, type NumberedEvent } from '#libs/kernel';
import { Credentials } from '../auth/credentials.service.js';
import { EventStream, onClose } from '../http/event-stream.js';

const RECHECK_MS = 5_000;

@ApiTags('events')
@Controller('api/events')
export class EventsController {
  constructor(
    private readonly events: LiveEvents,
    private readonly credentials: Credentials,
  ) {}

  @Get()
  @ApiProduces('text/event-stream')
  @ApiOkResponse({
    description: 'Replays from `Last-Event-ID`. Where it cannot, it opens with `{"type":"reset"}`.',
  })
  listen(@Req() request: Request, @Res() response: Response): void {
    const stream = new EventStream(response);
    const send = ({ id, event }: NumberedEvent): void => stream.send(JSON.stringify(event), id);
    const missed = this.events.since(request.get('Last-Event-ID') ?? '');
    if (missed) missed.forEach(send);
    else stream.send(JSON.stringify({ type: 'reset' }), this.events.lastId);
    onClose(response, this.events.subscribe(send));

    const recheck = (): void => void this.endIfShutOut(request, stream);
    const timer = setInterval(recheck, RECHECK_MS);
    onClose(response, () => clearInterval(timer));
    onClose(
      response,
      this.events.subscribe(({ event }) => event.type === 'lock.changed' && recheck()),
    );
  }

  private async endIfShutOut(request: Request, stream: EventStream): Promise<void> {
    if (!(await this.credentials.accepts(request).catch(() => false))) stream.end();
  }
}
