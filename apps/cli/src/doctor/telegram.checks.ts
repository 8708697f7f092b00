import type { TelegramDto } from '../api/dtos.js';
import { type Check, failedWith, passed, warned } from '#libs/kernel';

const NAME = 'telegram';

/** Telegram is optional, so with no bot there is nothing to check, and its trouble is only a warning. */
export function checkTelegram({ bot, owner }: TelegramDto): Check[] {
  if (!bot) return [];
  if (bot.problem) return [{ ...failedWith(NAME, bot.problem), status: 'warn' }];
  if (!owner) return [warned(NAME, `@${bot.username} is paired with nobody.`, 'Run: steward telegram pair')];
  return [passed(NAME, `@${bot.username} is paired with ${owner.name}.`)];
}
