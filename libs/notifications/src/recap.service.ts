import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { In, Repository } from 'typeorm';
import { Transactions } from '#libs/database';
import { Clock, Refusal } from '#libs/kernel';
import { Channels } from './channels.service.js';
import { RECAP_BATCH } from './compose.js';
import { Gates } from './gates/gates.service.js';
import { nextRecap } from './gates/local-times.js';
import { Notification } from './notification.entity.js';
import { NotificationSettingsService } from './settings/settings.service.js';
import { WAITING } from './states.js';
import { SUMMARY_LINES, summaryOf } from './summary.js';

export interface RecapPreview {
  count: number;
  dueAt: Date;
  /** Null while nothing waits, and so nothing would be sent. */
  title: string | null;
  text: string | null;
}

/** The weekly recap has no timer of its own: it leaves when its first line is due. */
@Injectable()
export class Recap {
  constructor(
    @InjectRepository(Notification) private readonly notifications: Repository<Notification>,
    private readonly settings: NotificationSettingsService,
    private readonly channels: Channels,
    private readonly gates: Gates,
    private readonly transactions: Transactions,
    private readonly clock: Clock,
  ) {}

  async preview(): Promise<RecapPreview> {
    const [lines, count] = await this.notifications.findAndCount({
      where: { batch: RECAP_BATCH, state: In(WAITING) },
      order: { position: 'ASC' },
      take: SUMMARY_LINES,
    });
    const dueAt = lines[0]?.dueAt ?? nextRecap(await this.settings.rules(), this.clock.now());
    if (count === 0) return { count, dueAt, title: null, text: null };
    const { title, text } = summaryOf(RECAP_BATCH, lines, count);
    return { count, dueAt, title, text };
  }

  /** Returns the recap's id. */
  async sendNow(): Promise<string> {
    const carriers = await this.channels.carriers();
    const id = await this.transactions.run(async (tx) =>
      this.gates.releaseBatch(tx, RECAP_BATCH, await this.settings.lock(tx), carriers),
    );
    if (!id) throw new Refusal('conflict', 'Nothing waits for the recap.');
    return id;
  }
}
