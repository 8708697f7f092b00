import {
  Body,
  Controller,
  Get,
  HttpCode,
  HttpStatus,
  Param,
  ParseIntPipe,
  Post,
  Query,
} from '@nestjs/common';
import { ApiOkResponse } from '@nestjs/swagger';
import { mapPage } from '#libs/kernel';
import { NotificationInbox, Recap, Resends } from '#libs/notifications';
import { Offers } from '#libs/platform';
import { AcceptedDto } from '../conversations/conversations.dto.js';
import { idOf } from '../http/id.pipe.js';
import { notificationView } from './notification.view.js';
import {
  InboxCountsDto,
  NotificationDto,
  NotificationPageDto,
  NotificationQuery,
  RecapDto,
  TestMessageDto,
} from './notifications.dto.js';

const ID = idOf('notification');

@Controller('api/notifications')
export class NotificationsController {
  constructor(
    private readonly inbox: NotificationInbox,
    private readonly resends: Resends,
    private readonly recap: Recap,
    private readonly offers: Offers,
  ) {}

  @Get()
  @ApiOkResponse({ type: NotificationPageDto })
  async list(@Query() query: NotificationQuery): Promise<NotificationPageDto> {
    return mapPage(await this.inbox.list(query), notificationView);
  }

  @Get('counts')
  @ApiOkResponse({ type: InboxCountsDto })
  counts(): Promise<InboxCountsDto> {
    return this.inbox.counts();
  }

  @Get('recap')
  @ApiOkResponse({ type: RecapDto })
  previewRecap(): Promise<RecapDto> {
    return this.recap.preview();
  }

  @Post('recap')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: NotificationDto })
  async sendRecap(): Promise<NotificationDto> {
    return this.read(await this.recap.sendNow());
  }

  @Post('test')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: NotificationDto })
  async sendTest(@Body() { channel }: TestMessageDto): Promise<NotificationDto> {
    return this.read(await this.resends.sendTest(channel));
  }

  @Post('read')
  @HttpCode(HttpStatus.NO_CONTENT)
  markAllRead(): Promise<void> {
    return this.inbox.markRead();
  }

  @Post('done')
  @HttpCode(HttpStatus.NO_CONTENT)
  markAllDone(): Promise<void> {
    return this.inbox.markAllDone();
  }

  @Get(':id')
  @ApiOkResponse({ type: NotificationDto })
  async read(@Param('id', ID) id: string): Promise<NotificationDto> {
    return notificationView(await this.inbox.get(id));
  }

  @Post(':id/read')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: NotificationDto })
  async markRead(@Param('id', ID) id: string): Promise<NotificationDto> {
    await this.inbox.markRead(id);
    return this.read(id);
  }

  @Post(':id/done')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: NotificationDto })
  async markDone(@Param('id', ID) id: string): Promise<NotificationDto> {
    await this.inbox.markDone(id);
    return this.read(id);
  }

  @Post(':id/resend')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: NotificationDto })
  async resend(@Param('id', ID) id: string): Promise<NotificationDto> {
    await this.resends.resend(id);
    return this.read(id);
  }

  @Post(':id/offers/:index')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: AcceptedDto })
  takeOffer(@Param('id', ID) id: string, @Param('index', ParseIntPipe) index: number): Promise<AcceptedDto> {
    return this.offers.take(id, index);
  }
}
