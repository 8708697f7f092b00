import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { type FindOptionsWhere, In, LessThanOrEqual, Repository } from 'typeorm';
import type { Transaction } from '#libs/database';
import { JobQueue } from '#libs/jobs';
import { Clock, LiveEvents, newId } from '#libs/kernel';
import { DRAIN_CHANNEL } from '../jobs.js';
import { Notification } from '../notification.entity.js';
import { type DeliveryState, overallState } from '../states.js';
import { Delivery } from './delivery.entity.js';

/** The ledger of sends. A caller that changes one holds the lock of its notification. */
@Injectable()
export class Deliveries {
  constructor(
    @InjectRepository(Delivery) private readonly deliveries: Repository<Delivery>,
    private readonly jobs: JobQueue,
    private readonly events: LiveEvents,
    private readonly clock: Clock,
  ) {}

  /** Hands a message that is through the gates to its own channel, or else to the carriers. */
  async open(tx: Transaction, { id, kind, channel }: Notification, carriers: string[]): Promise<void> {
    const now = this.clock.now();
    const common = { notificationId: id, isReply: kind === 'reply', attempts: 0, partsSent: 0, dueAt: now };
    for (const carrier of channel ? [channel] : carriers) {
      await tx.manager.insert(Delivery, { ...common, id: newId(), channel: carrier, state: 'waiting' });
      await this.jobs.add(tx, DRAIN_CHANNEL, { channel: carrier });
    }
    await tx.manager.update(Notification, { id }, { releasedAt: now, dueAt: null });
    await this.sumUp(tx, id);
  }

  /** The parts that are known to have arrived are not sent again. */
  async reopen(tx: Transaction, delivery: Delivery): Promise<void> {
    await this.change(tx, delivery, { state: 'waiting', note: null, attempts: 0, dueAt: this.clock.now() });
    await this.jobs.add(tx, DRAIN_CHANNEL, { channel: delivery.channel });
  }

  async change(tx: Transaction, { id, notificationId }: Delivery, change: Partial<Delivery>): Promise<void> {
    await tx.manager.update(Delivery, { id }, change);
    await this.sumUp(tx, notificationId);
  }

  async drop(tx: Transaction, { id, notificationId }: Delivery): Promise<void> {
    await tx.manager.delete(Delivery, { id });
    await this.sumUp(tx, notificationId);
  }

  async withdraw(tx: Transaction, notificationId: string, note: string): Promise<void> {
    const { affected } = await tx.manager.update(
      Delivery,
      { notificationId, state: 'waiting' },
      { state: 'withdrawn', note },
    );
    if (affected) await this.sumUp(tx, notificationId);
  }

  async notePart(id: string): Promise<void> {
    await this.deliveries.increment({ id }, 'partsSent', 1);
  }

  of(notificationIds: string[], tx?: Transaction): Promise<Delivery[]> {
    return (tx ?? this.deliveries).manager.find(Delivery, {
      where: { notificationId: In(notificationIds) },
      order: { position: 'ASC' },
    });
  }

  /** The one that a channel should send now. A reply never overtakes an earlier one that is backing off. */
  async nextOn(channel: string, tx?: Transaction): Promise<Delivery | undefined> {
    const { manager } = tx ?? this.deliveries;
    if (await manager.existsBy(Delivery, { channel, state: 'started' })) return undefined;
    const now = this.clock.now();
    const first = (where: FindOptionsWhere<Delivery>): Promise<Delivery | null> =>
      manager.findOne(Delivery, {
        where: { channel, state: 'waiting', ...where },
        order: { position: 'ASC' },
      });
    const reply = await first({ isReply: true });
    if (reply && reply.dueAt <= now) return reply;
    return (await first({ isReply: false, dueAt: LessThanOrEqual(now) })) ?? undefined;
  }

  /** Those with a send to start, or with one that was started and abandoned. */
  async channelsWithWork(): Promise<Set<string>> {
    const channels = new Set(await this.channelsDue('started'));
    for (const channel of await this.channelsDue('waiting')) {
      if (await this.nextOn(channel)) channels.add(channel);
    }
    return channels;
  }

  private async channelsDue(state: DeliveryState): Promise<string[]> {
    const rows = await this.deliveries
      .createQueryBuilder('delivery')
      .select('distinct delivery.channel', 'channel')
      .where({ state, dueAt: LessThanOrEqual(this.clock.now()) })
      .getRawMany<{ channel: string }>();
    return rows.map(({ channel }) => channel);
  }

  private async sumUp(tx: Transaction, id: string): Promise<void> {
    const overall = overallState(await this.of([id], tx));
    await tx.manager.update(Notification, [{ id }, { summaryId: id }], overall);
    tx.afterCommit(() => this.events.publish({ type: 'notifications.changed' }));
  }
}
