import { Injectable } from '@nestjs/common';
import { Transactions } from '#libs/database';
import { Clock, Refusal, Scrubber } from '#libs/kernel';
import { Channels } from './channels.service.js';
import { compose } from './compose.js';
import { Deliveries } from './delivery/deliveries.service.js';
import type { Delivery } from './delivery/delivery.entity.js';
import type { NotificationDraft } from './draft.js';
import { Notification } from './notification.entity.js';
import { Outbox } from './outbox.service.js';
import { NotificationSettingsService } from './settings/settings.service.js';

const TEST_MESSAGE: NotificationDraft = {
  kind: 'report',
  urgency: 'now',
  title: 'A test from Steward',
  text: 'If you can read this, Steward can reach you here.',
  link: { route: '/notifications' },
};

function hasStopped({ state }: Delivery): boolean {
  return state === 'failed' || state === 'unknown' || state === 'expired';
}

export function canResend(deliveries: Delivery[]): boolean {
  return deliveries.length === 0 || deliveries.some(hasStopped);
}

/** The sends that the owner asks for by hand. They pass no gate. */
@Injectable()
export class Resends {
  constructor(
    private readonly outbox: Outbox,
    private readonly deliveries: Deliveries,
    private readonly channels: Channels,
    private readonly settings: NotificationSettingsService,
    private readonly transactions: Transactions,
    private readonly scrubber: Scrubber,
    private readonly clock: Clock,
  ) {}

  /** Sends it through each channel that is on now and has not taken it, which may not be those that failed. */
  async resend(id: string): Promise<void> {
    const carriers = await this.channels.carriers();
    await this.transactions.run(async (tx) => {
      await this.settings.lock(tx);
      const { summaryId } = (await tx.manager.findOneBy(Notification, { id })) ?? {};
      const message = await this.outbox.lock(tx, summaryId ?? id);
      const deliveries = await this.deliveries.of([message.id], tx);
      if (!canResend(deliveries)) throw new Refusal('conflict', `It is already ${message.state}.`);
      const wanted = message.channel === null ? carriers : [message.channel];
      const untried = wanted.filter((kind) => !deliveries.some(({ channel }) => channel === kind));
      const stopped = deliveries.filter(
        (delivery) => hasStopped(delivery) && wanted.includes(delivery.channel),
      );
      if (wanted.length === 0) throw noChannel();
      if (untried.length + stopped.length === 0) {
        throw new Refusal('conflict', 'It has already gone to every channel that is on.');
      }
      await tx.manager.update(Notification, { id: message.id }, { expiresAt: null, doneAt: null });
      if (untried.length > 0) await this.deliveries.open(tx, message, untried);
      for (const delivery of stopped) await this.deliveries.reopen(tx, delivery);
    });
  }

  /** Through one channel, switched on or not, or else through all that are on. Returns the message's id. */
  async sendTest(kind?: string): Promise<string> {
    const channel = kind === undefined ? undefined : this.channels.get(kind).kind;
    const carriers = await this.channels.carriers();
    if (channel === undefined && carriers.length === 0) throw noChannel();
    return this.transactions.run(async (tx) => {
      const now = this.clock.now();
      const message = compose(
        { ...TEST_MESSAGE, channel },
        await this.settings.rules(tx),
        now,
        this.scrubber,
      );
      await tx.manager.insert(Notification, { ...message, readAt: now });
      await this.deliveries.open(tx, message, carriers);
      return message.id;
    });
  }
}

function noChannel(): Refusal {
  return new Refusal('conflict', 'No channel is on. Set up Telegram or a webhook first.');
}
