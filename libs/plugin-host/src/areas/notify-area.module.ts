import { Module } from '@nestjs/common';
import { DatabaseModule } from '#libs/database';
import { NotificationsModule } from '#libs/notifications';
import { NotifyAreaProvider } from './notify.area.js';

@Module({
  imports: [DatabaseModule, NotificationsModule],
  providers: [NotifyAreaProvider],
  exports: [NotifyAreaProvider],
})
export class NotifyAreaModule {}
