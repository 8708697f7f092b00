import { Module } from '@nestjs/common';
import { ExtensionsModule } from '#libs/extensions';
import { TelegramModule } from '#libs/telegram';
import { TickerModule } from '../background/ticker.module.js';
import { DoctorController } from './doctor.controller.js';
import { ExtensionsController } from './extensions.controller.js';
import { ExtensionsTicks } from './extensions.ticks.js';
import { TelegramCheck } from './telegram.check.js';

@Module({
  imports: [ExtensionsModule, TelegramModule, TickerModule],
  controllers: [DoctorController, ExtensionsController],
  providers: [ExtensionsTicks, TelegramCheck],
})
export class ExtensionsApiModule {}
