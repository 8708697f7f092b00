import { Module } from '@nestjs/common';
import { RunsModule } from '#libs/runs';
import { ConversationsController } from './conversations.controller.js';
import { MessagesController } from './messages.controller.js';

@Module({ imports: [RunsModule], controllers: [ConversationsController, MessagesController] })
export class ConversationsApiModule {}
