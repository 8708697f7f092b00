import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { DatabaseModule } from '#libs/database';
import { JobsModule } from '#libs/jobs';
import { OwnerModule } from '#libs/owner';
import { Channels } from './channels.service.js';
import { ChannelHealth } from './delivery/channel-health.service.js';
import { Courier } from './delivery/courier.service.js';
import { Deliveries } from './delivery/deliveries.service.js';
import { Delivery } from './delivery/delivery.entity.js';
import { Dispatcher } from './dispatcher.service.js';
import { Gates } from './gates/gates.service.js';
import { NotificationInbox } from './inbox.service.js';
import { Notification } from './notification.entity.js';
import { Outbox } from './outbox.service.js';
import { Recap } from './recap.service.js';
import { Resends } from './resends.service.js';
import { SettingsEntity } from './settings/settings.entity.js';
import { NotificationSettingsService } from './settings/settings.service.js';

const SERVICES = [
  Outbox,
  Channels,
  ChannelHealth,
  Dispatcher,
  NotificationInbox,
  NotificationSettingsService,
  Recap,
  Resends,
];

@Module({
  imports: [
    DatabaseModule,
    JobsModule,
    OwnerModule,
    TypeOrmModule.forFeature([Notification, Delivery, SettingsEntity]),
  ],
  providers: [...SERVICES, Gates, Deliveries, Courier],
  exports: SERVICES,
})
export class NotificationsModule {}
