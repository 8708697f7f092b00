import { Module } from '@nestjs/common';
import { TelegramModule } from '#libs/telegram';
import { TickerModule } from '../background/ticker.module.js';
import { TelegramController } from './telegram.controller.js';
import { TelegramTicks } from './telegram.ticks.js';

@Module({
  imports: [TelegramModule, TickerModule],
  controllers: [TelegramController],
  providers: [TelegramTicks],
})
export class TelegramApiModule {}
