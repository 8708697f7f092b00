import { Body, Controller, HttpCode, HttpStatus, Post } from '@nestjs/common';
import { ApiAcceptedResponse, ApiTags } from '@nestjs/swagger';
import { WITH_CANVAS } from '#libs/screens';
import { GroupTalk } from '#libs/work';
import { AcceptedDto, SendMessageDto } from './conversations.dto.js';

@ApiTags('conversations')
@Controller('api/messages')
export class MessagesController {
  constructor(private readonly talk: GroupTalk) {}

  @Post()
  @HttpCode(HttpStatus.ACCEPTED)
  @ApiAcceptedResponse({ type: AcceptedDto, description: 'The message is stored, and a run will answer it.' })
  send(@Body() message: SendMessageDto): Promise<AcceptedDto> {
    return this.talk.accept({ ...message, origin: WITH_CANVAS });
  }
}
