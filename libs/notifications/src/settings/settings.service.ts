import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { type Transaction, Transactions } from '#libs/database';
import { JobQueue } from '#libs/jobs';
import { Clock, LiveEvents, OWNER_ID, Refusal } from '#libs/kernel';
import { ProfileService } from '#libs/owner';
import { RELEASE_DUE } from '../jobs.js';
import { Notification } from '../notification.entity.js';
import { SettingsEntity } from './settings.entity.js';
import type { NotificationSettings, Rules } from './settings.js';

@Injectable()
export class NotificationSettingsService {
  constructor(
    @InjectRepository(SettingsEntity) private readonly rows: Repository<SettingsEntity>,
    private readonly profile: ProfileService,
    private readonly transactions: Transactions,
    private readonly jobs: JobQueue,
    private readonly events: LiveEvents,
    private readonly clock: Clock,
  ) {}

  async rules(tx?: Transaction): Promise<Rules> {
    const { id: _id, channels: _channels, ...settings } = await this.row(tx);
    return { ...settings, timezone: this.profile.current().timezone };
  }

  /** The row is also the outbox's lock: whoever holds it alone lets messages through or starts a send. */
  async lock(tx: Transaction): Promise<Rules> {
    await lockedRow(tx);
    return this.rules(tx);
  }

  async update(changes: Partial<NotificationSettings>): Promise<Rules> {
    const { quietHours } = changes;
    if (quietHours && quietHours.from === quietHours.until) {
      throw new Refusal('invalid', 'Quiet hours must end at another time than they begin.');
    }
    return this.transactions.run(async (tx) => {
      await tx.manager.save(SettingsEntity, { ...changes, id: OWNER_ID });
      await this.reconsiderHeld(tx);
      return this.rules(tx);
    });
  }

  /** Has the gates look again at all that they hold, since the rules have changed. */
  async reconsiderHeld(tx: Transaction): Promise<void> {
    await lockedRow(tx);
    await tx.manager.update(Notification, { state: 'held' }, { dueAt: this.clock.now() });
    await this.jobs.add(tx, RELEASE_DUE, {});
    tx.afterCommit(() => this.events.publish({ type: 'notifications.changed' }));
  }

  async switches(): Promise<Map<string, boolean>> {
    return new Map(Object.entries((await this.row()).channels));
  }

  async switchChannel(kind: string, isOn: boolean): Promise<void> {
    await this.transactions.run(async (tx) => {
      const { channels } = await lockedRow(tx);
      await tx.manager.update(SettingsEntity, { id: OWNER_ID }, { channels: { ...channels, [kind]: isOn } });
    });
    this.events.publish({ type: 'notifications.changed' });
  }

  private row(tx?: Transaction): Promise<SettingsEntity> {
    return (tx ?? this.rows).manager.findOneByOrFail(SettingsEntity, { id: OWNER_ID });
  }
}

function lockedRow({ manager }: Transaction): Promise<SettingsEntity> {
  return manager.findOneOrFail(SettingsEntity, {
    where: { id: OWNER_ID },
    lock: { mode: 'pessimistic_write' },
  });
}
