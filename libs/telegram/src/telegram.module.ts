import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ApprovalsModule } from '#libs/approvals';
import { DatabaseModule } from '#libs/database';
import { FilesModule } from '#libs/files';
import { JobsModule } from '#libs/jobs';
import { ModelsModule } from '#libs/models';
import { NotificationsModule } from '#libs/notifications';
import { OwnerModule } from '#libs/owner';
import { NotifyModule } from '#libs/platform';
import { RunsModule } from '#libs/runs';
import { SecretsModule } from '#libs/secrets';
import { BotSetup } from './bot/bot-setup.service.js';
import { Bot } from './bot/bot.entity.js';
import { Bots } from './bot/bots.service.js';
import { OwnerChat } from './bot/owner-chat.service.js';
import { Pairing } from './bot/pairing.service.js';
import { Presses } from './buttons/presses.service.js';
import { Cards } from './cards/cards.service.js';
import { Parts } from './channel/parts.service.js';
import { SentMessage } from './channel/sent-message.entity.js';
import { TelegramChannel } from './channel/telegram-channel.service.js';
import { Attachments } from './chat/attachments.service.js';
import { Commands } from './chat/commands.service.js';
import { Replies } from './chat/replies.service.js';
import { Talk } from './chat/talk.service.js';
import { Threads } from './chat/threads.service.js';
import { Typing } from './chat/typing.service.js';
import { Intake } from './polling/intake.service.js';
import { PollLoop } from './polling/poll-loop.service.js';
import { Poller } from './polling/poller.service.js';
import { StoredUpdate } from './updates/stored-update.entity.js';
import { UpdateLine } from './updates/update-line.service.js';
import { UpdateWorker } from './updates/update-worker.service.js';

const PUBLIC = [BotSetup, Cards, Pairing, Poller, Typing, UpdateLine];
const INTERNAL = [
  Attachments,
  Bots,
  Commands,
  Intake,
  OwnerChat,
  Parts,
  PollLoop,
  Presses,
  Replies,
  Talk,
  TelegramChannel,
  Threads,
  UpdateWorker,
];

@Module({
  imports: [
    TypeOrmModule.forFeature([Bot, SentMessage, StoredUpdate]),
    ApprovalsModule,
    DatabaseModule,
    FilesModule,
    JobsModule,
    ModelsModule,
    NotificationsModule,
    NotifyModule,
    OwnerModule,
    RunsModule,
    SecretsModule,
  ],
  providers: [...PUBLIC, ...INTERNAL],
  exports: PUBLIC,
})
export class TelegramModule {}
