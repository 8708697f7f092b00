import { Injectable } from '@nestjs/common';
import { RunReports } from '#libs/runs';
import { OwnerChat } from '../bot/owner-chat.service.js';
import { TELEGRAM } from './replies.service.js';

/** Telegram shows the sign for five seconds, so a later one is worth nothing. */
const TIMEOUT_MS = 3_000;

@Injectable()
export class Typing {
  constructor(
    private readonly chat: OwnerChat,
    private readonly runs: RunReports,
  ) {}

  async show(): Promise<void> {
    await this.chat.call((api, chatId) => api.sendChatAction(chatId, 'typing'), { timeoutMs: TIMEOUT_MS });
  }

  async showIfBusy(): Promise<void> {
    const open = await this.runs.openFrom(TELEGRAM);
    if (open.some(({ status }) => status === 'running')) await this.show();
  }
}
