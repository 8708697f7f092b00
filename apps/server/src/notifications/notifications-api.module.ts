import { Module } from '@nestjs/common';
import { NotificationsModule } from '#libs/notifications';
import { TickerModule } from '../background/ticker.module.js';
import { NotificationTicks } from './notifications.ticks.js';

@Module({ imports: [NotificationsModule, TickerModule], providers: [NotificationTicks] })
export class NotificationsApiModule {}
