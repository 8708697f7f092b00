import { Module } from '@nestjs/common';
import { NotificationsModule } from '#libs/notifications';
import { NotifyModule } from '#libs/platform';
import { TickerModule } from '../background/ticker.module.js';
import { NotificationSettingsController } from './notification-settings.controller.js';
import { NotificationsController } from './notifications.controller.js';
import { NotificationTicks } from './notifications.ticks.js';

@Module({
  imports: [NotificationsModule, NotifyModule, TickerModule],
  // The first has the fixed paths that `:id` would otherwise match.
  controllers: [NotificationSettingsController, NotificationsController],
  providers: [NotificationTicks],
})
export class NotificationsApiModule {}
