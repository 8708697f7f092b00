import { Module } from '@nestjs/common';
import { DatabaseModule } from '#libs/database';
import { ErrandsModule } from '../errands/index.js';
import { RemindersModule } from '../reminders/index.js';
import { ScheduleAreaProvider } from './schedule.area.js';

@Module({
  imports: [DatabaseModule, ErrandsModule, RemindersModule],
  providers: [ScheduleAreaProvider],
  exports: [ScheduleAreaProvider],
})
export class ScheduleAreaModule {}
