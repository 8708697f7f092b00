import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { DatabaseModule } from '#libs/database';
import { MemoryModule } from '#libs/memory';
import { NotificationsModule } from '#libs/notifications';
import { OwnerModule } from '#libs/owner';
import { ToolsModule } from '#libs/tools';
import { DueReminders } from './due-reminders.service.js';
import { ReminderTools } from './reminder-tools.service.js';
import { Reminder } from './reminder.entity.js';
import { Reminders } from './reminders.service.js';

@Module({
  imports: [
    TypeOrmModule.forFeature([Reminder]),
    DatabaseModule,
    OwnerModule,
    NotificationsModule,
    ToolsModule,
    MemoryModule,
  ],
  providers: [Reminders, DueReminders, ReminderTools],
  exports: [Reminders, DueReminders],
})
export class RemindersModule {}
