import { Body, Controller, Delete, Get, HttpCode, HttpStatus, Post, Put } from '@nestjs/common';
import { ApiCreatedResponse, ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { BotSetup, Pairing } from '#libs/telegram';
import { ConnectBotDto, PairingCodeDto, TelegramDto, VoiceDto } from './telegram.dto.js';
import { TelegramTicks } from './telegram.ticks.js';

@ApiTags('telegram')
@Controller('api/telegram')
export class TelegramController {
  constructor(
    private readonly setup: BotSetup,
    private readonly pairing: Pairing,
    private readonly ticks: TelegramTicks,
  ) {}

  @Get()
  @ApiOkResponse({ type: TelegramDto })
  status(): Promise<TelegramDto> {
    return this.setup.status();
  }

  @Put('bot')
  @ApiOkResponse({ type: TelegramDto })
  async connect(@Body() credentials: ConnectBotDto): Promise<TelegramDto> {
    await this.setup.connect(credentials);
    this.ticks.keepPolling();
    return this.status();
  }

  @Delete('bot')
  @HttpCode(HttpStatus.NO_CONTENT)
  @ApiNoContentResponse()
  async disconnect(): Promise<void> {
    await this.setup.disconnect();
    this.ticks.keepPolling();
  }

  @Post('pairing')
  @ApiCreatedResponse({ type: PairingCodeDto })
  beginPairing(): Promise<PairingCodeDto> {
    return this.pairing.begin();
  }

  @Delete('pairing')
  @HttpCode(HttpStatus.NO_CONTENT)
  @ApiNoContentResponse()
  unpair(): Promise<void> {
    return this.pairing.end();
  }

  @Put('voice')
  @ApiOkResponse({ type: TelegramDto })
  async setVoice(@Body() voice: VoiceDto): Promise<TelegramDto> {
    await this.setup.setVoice(voice);
    return this.status();
  }

  @Delete('voice')
  @HttpCode(HttpStatus.NO_CONTENT)
  @ApiNoContentResponse()
  clearVoice(): Promise<void> {
    return this.setup.setVoice(null);
  }
}
