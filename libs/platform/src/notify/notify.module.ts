import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { DatabaseModule } from '#libs/database';
import { NotificationsModule } from '#libs/notifications';
import { RunsModule } from '#libs/runs';
import { SecretsModule } from '#libs/secrets';
import { ToolsModule } from '#libs/tools';
import { NotifyTool } from './notify-tool.service.js';
import { Offers } from './offers.service.js';
import { WebhookChannel } from './webhook-channel.service.js';
import { WebhookEntity } from './webhook.entity.js';
import { Webhook } from './webhook.service.js';

/** The parts of notifications that need the vault, the gate or a run, all of which stand above the outbox. */
@Module({
  imports: [
    DatabaseModule,
    NotificationsModule,
    RunsModule,
    SecretsModule,
    ToolsModule,
    TypeOrmModule.forFeature([WebhookEntity]),
  ],
  providers: [NotifyTool, Offers, Webhook, WebhookChannel],
  exports: [Offers, Webhook],
})
export class NotifyModule {}
