import { Module } from '@nestjs/common';
import { RunsModule } from '#libs/runs';
import { WorkModule } from '#libs/work';
import { ConversationsController } from './conversations.controller.js';
import { MessagesController } from './messages.controller.js';

@Module({ imports: [RunsModule, WorkModule], controllers: [ConversationsController, MessagesController] })
export class ConversationsApiModule {}
