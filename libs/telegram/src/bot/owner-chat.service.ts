import { Injectable } from '@nestjs/common';
import type { Api } from 'grammy';
import { Clock } from '#libs/kernel';
import { type Answer, FORBIDDEN, TOO_MANY_REQUESTS } from '../bot-api/answer.js';
import type { CallOptions } from '../bot-api/bot-client.js';
import { Bots, UNREADABLE_TOKEN } from './bots.service.js';

/** The bot's calls into the paired chat. After a 429, none leaves until Telegram's wait is over. */
@Injectable()
export class OwnerChat {
  private quietUntil = new Date(0);

  constructor(
    private readonly bots: Bots,
    private readonly clock: Clock,
  ) {}

  async call<Result>(
    work: (api: Api, chatId: number) => Promise<Result>,
    options?: CallOptions,
  ): Promise<Answer<Result>> {
    const retryAfterMs = this.quietUntil.getTime() - this.clock.now().getTime();
    if (retryAfterMs > 0) {
      return { kind: 'refused', code: TOO_MANY_REQUESTS, why: 'Telegram asked for a pause.', retryAfterMs };
    }
    const bot = await this.bots.find();
    if (!bot?.userId) return { kind: 'refused', code: FORBIDDEN, why: 'No Telegram account is paired.' };
    const client = await this.bots.clientOf(bot);
    if (!client) return { kind: 'unreachable', why: UNREADABLE_TOKEN };

    const answer = await client.call((api) => work(api, Number(bot.userId)), options);
    if (answer.kind === 'refused' && answer.retryAfterMs) {
      this.quietUntil = this.clock.fromNow(answer.retryAfterMs);
    }
    return answer;
  }
}
