import { Injectable, type OnModuleInit } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import type { Repository } from 'typeorm';
import {
  type Channel,
  Channels,
  type DeliveryOutcome,
  type OutgoingMessage,
  type Sending,
} from '#libs/notifications';
import { Bots } from '../bot/bots.service.js';
import { TELEGRAM } from '../chat/replies.service.js';
import { outcomeOf } from './outcome.js';
import { Parts } from './parts.service.js';
import { SentMessage } from './sent-message.entity.js';

/** Carries the outbox's messages, replies among them, into the paired chat. */
@Injectable()
export class TelegramChannel implements Channel, OnModuleInit {
  readonly kind = TELEGRAM;

  constructor(
    @InjectRepository(SentMessage) private readonly sent: Repository<SentMessage>,
    private readonly bots: Bots,
    private readonly parts: Parts,
    private readonly channels: Channels,
  ) {}

  onModuleInit(): void {
    this.channels.register(this);
  }

  async describe(): ReturnType<Channel['describe']> {
    const bot = await this.bots.find();
    return bot?.userId ? { label: 'Telegram', where: `${bot.userName}, through @${bot.username}` } : null;
  }

  async deliver(message: OutgoingMessage, sending: Sending): Promise<DeliveryOutcome> {
    const parts = await this.parts.of(message);
    for (const part of parts.slice(sending.partsSent)) {
      const answer = await this.parts.send(part, sending.signal);
      if (answer.kind !== 'ok') return outcomeOf(answer);
      await sending.partSent();
      const card = part.kind === 'text' ? part.card : undefined;
      await this.sent.upsert({ id: String(answer.result.message_id), notificationId: message.id, ...card }, [
        'id',
      ]);
    }
    return { kind: 'sent' };
  }
}
