import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import type { Repository } from 'typeorm';
import type { Transaction } from '#libs/database';
import { LiveEvents, OWNER_ID, Refusal, Scrubber } from '#libs/kernel';
import { Vault } from '#libs/secrets';
import { BotClient } from '../bot-api/bot-client.js';
import { Bot } from './bot.entity.js';

export const UNREADABLE_TOKEN =
  "The bot's token cannot be decrypted. Restore vault.key in Steward's home, or connect the bot again.";

@Injectable()
export class Bots {
  constructor(
    @InjectRepository(Bot) private readonly rows: Repository<Bot>,
    private readonly vault: Vault,
    private readonly scrubber: Scrubber,
    private readonly events: LiveEvents,
  ) {}

  find(): Promise<Bot | null> {
    return this.rows.findOneBy({ id: OWNER_ID });
  }

  lock({ manager }: Transaction): Promise<Bot | null> {
    return manager.findOne(Bot, { where: { id: OWNER_ID }, lock: { mode: 'pessimistic_write' } });
  }

  async lockConnected(tx: Transaction): Promise<Bot> {
    const bot = await this.lock(tx);
    if (!bot) throw new Refusal('conflict', 'No Telegram bot is connected. Connect one first.');
    return bot;
  }

  /** The caller holds the lock, and its copy of the row is kept in step. */
  async change(tx: Transaction, bot: Bot, change: Partial<Bot>): Promise<void> {
    await tx.manager.update(Bot, { id: bot.id }, change);
    Object.assign(bot, change);
    this.announce(tx);
  }

  announce(tx: Transaction): void {
    tx.afterCommit(() => this.events.publish({ type: 'telegram.changed' }));
  }

  /** Undefined when the token cannot be decrypted. */
  async clientOf({ apiRoot, tokenId }: Bot): Promise<BotClient | undefined> {
    const token = await this.vault.reveal(tokenId);
    return token === undefined ? undefined : new BotClient(apiRoot, token, this.scrubber);
  }
}
