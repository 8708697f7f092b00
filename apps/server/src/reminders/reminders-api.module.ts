import { Module } from '@nestjs/common';
import { RemindersModule } from '#libs/scheduler';
import { TickerModule } from '../background/ticker.module.js';
import { RemindersController } from './reminders.controller.js';
import { RemindersTicks } from './reminders.ticks.js';

@Module({
  imports: [RemindersModule, TickerModule],
  controllers: [RemindersController],
  providers: [RemindersTicks],
})
export class RemindersApiModule {}
