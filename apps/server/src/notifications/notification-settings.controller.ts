import { Body, Controller, Delete, Get, HttpCode, HttpStatus, Param, Patch, Put } from '@nestjs/common';
import { ApiOkResponse } from '@nestjs/swagger';
import { Channels, NotificationSettingsService } from '#libs/notifications';
import { Webhook } from '#libs/platform';
import {
  ChannelsDto,
  NotificationSettingsDto,
  SetWebhookDto,
  SwitchChannelDto,
  UpdateNotificationSettingsDto,
} from './notification-settings.dto.js';

@Controller('api/notifications')
export class NotificationSettingsController {
  constructor(
    private readonly settings: NotificationSettingsService,
    private readonly channels: Channels,
    private readonly webhook: Webhook,
  ) {}

  @Get('settings')
  @ApiOkResponse({ type: NotificationSettingsDto })
  read(): Promise<NotificationSettingsDto> {
    return this.settings.rules();
  }

  @Patch('settings')
  @ApiOkResponse({ type: NotificationSettingsDto })
  update(@Body() changes: UpdateNotificationSettingsDto): Promise<NotificationSettingsDto> {
    return this.settings.update(changes);
  }

  @Get('channels')
  @ApiOkResponse({ type: ChannelsDto })
  async listChannels(): Promise<ChannelsDto> {
    return { channels: await this.channels.list(), webhook: await this.webhook.status() };
  }

  @Patch('channels/:kind')
  @ApiOkResponse({ type: ChannelsDto })
  async switchChannel(@Param('kind') kind: string, @Body() { isOn }: SwitchChannelDto): Promise<ChannelsDto> {
    await this.channels.switch(kind, isOn);
    return this.listChannels();
  }

  @Put('webhook')
  @ApiOkResponse({ type: ChannelsDto })
  async setWebhook(@Body() target: SetWebhookDto): Promise<ChannelsDto> {
    await this.webhook.set(target);
    return this.listChannels();
  }

  @Delete('webhook')
  @HttpCode(HttpStatus.NO_CONTENT)
  removeWebhook(): Promise<void> {
    return this.webhook.remove();
  }
}
