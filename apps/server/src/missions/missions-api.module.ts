import { Module } from '@nestjs/common';
import { MissionsModule } from '#libs/scheduler';
import { TickerModule } from '../background/ticker.module.js';
import { MissionsController } from './missions.controller.js';
import { MissionsTicks } from './missions.ticks.js';
import { SchedulesController } from './schedules.controller.js';

@Module({
  imports: [MissionsModule, TickerModule],
  controllers: [MissionsController, SchedulesController],
  providers: [MissionsTicks],
})
export class MissionsApiModule {}
