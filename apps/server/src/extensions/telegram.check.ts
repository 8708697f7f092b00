import { Injectable, type OnModuleInit } from '@nestjs/common';
import { type Diagnosis, Doctor, needsRepair } from '#libs/extensions';
import { failedWith, passed, warned } from '#libs/kernel';
import { BotSetup } from '#libs/telegram';

const NAME = 'telegram';

/** Telegram is optional, so with no bot there is nothing to check, and its trouble is only a warning. */
@Injectable()
export class TelegramCheck implements OnModuleInit {
  constructor(
    private readonly doctor: Doctor,
    private readonly setup: BotSetup,
  ) {}

  onModuleInit(): void {
    this.doctor.register(() => this.check());
  }

  private async check(): Promise<Diagnosis[]> {
    const { bot, owner } = await this.setup.status();
    if (!bot) return [];
    if (bot.problem) {
      const repair = { title: 'The Telegram bot does not work', route: '/settings/telegram' };
      return [needsRepair({ ...failedWith(NAME, bot.problem), status: 'warn' }, repair)];
    }
    if (!owner)
      return [warned(NAME, `@${bot.username} is paired with nobody.`, 'Run: steward telegram pair')];
    return [passed(NAME, `@${bot.username} is paired with ${owner.name}.`)];
  }
}
