import { Module } from '@nestjs/common';
import { WatchersModule } from '#libs/scheduler';
import { TickerModule } from '../background/ticker.module.js';
import { AlertsController } from './alerts.controller.js';
import { FindingsController } from './findings.controller.js';
import { MutesController } from './mutes.controller.js';
import { WatchersController } from './watchers.controller.js';
import { WatchersTicks } from './watchers.ticks.js';

@Module({
  imports: [WatchersModule, TickerModule],
  controllers: [WatchersController, FindingsController, AlertsController, MutesController],
  providers: [WatchersTicks],
})
export class WatchersApiModule {}
