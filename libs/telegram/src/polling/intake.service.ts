import { Injectable } from '@nestjs/common';
import { type Transaction, Transactions } from '#libs/database';
import { Clock } from '#libs/kernel';
import type { Bot } from '../bot/bot.entity.js';
import { Bots } from '../bot/bots.service.js';
import { codeIn, isCodeOpen } from '../bot/pairing-code.js';
import { Pairing } from '../bot/pairing.service.js';
import { UpdateLine } from '../updates/update-line.service.js';
import { privateSenderOf, type Update, updatesIn } from '../updates/update.js';

/** The door. It lets in the paired user's updates and attempts at an open code, and keeps nothing of the rest. */
@Injectable()
export class Intake {
  constructor(
    private readonly bots: Bots,
    private readonly pairing: Pairing,
    private readonly line: UpdateLine,
    private readonly transactions: Transactions,
    private readonly clock: Clock,
  ) {}

  /** Returns the offset that confirms the batch, once the batch is on disk. */
  async store(tokenId: string, batch: unknown): Promise<number | undefined> {
    const updates = updatesIn(batch);
    const last = updates.at(-1);
    if (!last) return undefined;
    return this.transactions.run(async (tx) => {
      const bot = await this.bots.lock(tx);
      if (bot?.tokenId !== tokenId) return undefined;
      for (const update of updates) await this.admit(tx, bot, update);
      return last.update_id + 1;
    });
  }

  private async admit(tx: Transaction, bot: Bot, update: Update): Promise<void> {
    const sender = privateSenderOf(update);
    if (!sender) return;
    if (String(sender.id) === bot.userId) return this.line.add(tx, update);
    const code = isCodeOpen(bot, this.clock.now()) && codeIn(update.message?.text ?? '');
    if (code && (await this.line.noteAttempt(tx, update))) await this.pairing.attempt(tx, bot, code, sender);
  }
}
