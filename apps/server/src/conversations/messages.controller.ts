import { Body, Controller, HttpCode, HttpStatus, Post } from '@nestjs/common';
import { ApiAcceptedResponse, ApiTags } from '@nestjs/swagger';
import { Inbox } from '#libs/runs';
import { WITH_CANVAS } from '#libs/screens';
import { AcceptedDto, SendMessageDto } from './conversations.dto.js';

@ApiTags('conversations')
@Controller('api/messages')
export class MessagesController {
  constructor(private readonly inbox: Inbox) {}

  @Post()
  @HttpCode(HttpStatus.ACCEPTED)
  @ApiAcceptedResponse({ type: AcceptedDto, description: 'The message is stored, and a run will answer it.' })
  send(@Body() message: SendMessageDto): Promise<AcceptedDto> {
    return this.inbox.accept({ ...message, origin: WITH_CANVAS });
  }
}
