import { Injectable, type OnModuleInit } from '@nestjs/common';
import { type FindOptionsWhere, LessThanOrEqual } from 'typeorm';
import { type Transaction, Transactions } from '#libs/database';
import { type JobContext, JobQueue } from '#libs/jobs';
import { clean, clip, Clock, Config, messageOf, Scrubber, withDeadline } from '#libs/kernel';
import type { Channel, DeliveryOutcome } from '../channel.js';
import { Channels, describeInTime } from '../channels.service.js';
import { quietHold } from '../gates/hold.js';
import { DRAIN_CHANNEL } from '../jobs.js';
import { Notification } from '../notification.entity.js';
import { NotificationSettingsService } from '../settings/settings.service.js';
import { EXPIRED_NOTE } from '../states.js';
import { aftermathOf } from './aftermath.js';
import { Deliveries } from './deliveries.service.js';
import { Delivery } from './delivery.entity.js';
import { outgoing } from './outgoing.js';

const SEND_MS = 120_000;
const SEND_WITH_FILES_MS = 480_000;
/** No live attempt lasts this long. Without the limit, a send whose job is gone would block its channel. */
const ABANDONED_MS = 600_000;
const NOTE_LENGTH = 500;
const CUT_OFF = 'Steward stopped while it was being sent, so it may or may not have arrived.';

interface Started {
  delivery: Delivery;
  message: Notification;
}

/** Whether a channel can be handed a message, and if not, whether it may be later. */
type Readiness = { kind: 'ready'; channel: Channel } | { kind: 'unset' } | { kind: 'retry'; why: string };

/** Carries messages, one at a time for each channel. A send is on record as started before it leaves. */
@Injectable()
export class Courier implements OnModuleInit {
  constructor(
    private readonly channels: Channels,
    private readonly deliveries: Deliveries,
    private readonly settings: NotificationSettingsService,
    private readonly transactions: Transactions,
    private readonly jobs: JobQueue,
    private readonly scrubber: Scrubber,
    private readonly config: Config,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.jobs.handle(DRAIN_CHANNEL, ({ channel }, job) => this.drain(channel, job));
  }

  private async drain(kind: string, job: JobContext): Promise<void> {
    await this.transactions.run((tx) => this.ownUpToCutOff(tx, kind, job.id));
    while (!job.stopping.aborted && (await this.deliveries.nextOn(kind))) {
      const started = await this.transactions.run((tx) => this.startNext(tx, kind, job.id));
      if (started) await this.carry(started, job.outOfTime);
    }
  }

  private async ownUpToCutOff(tx: Transaction, channel: string, jobId: string): Promise<void> {
    const started = { channel, state: 'started' } as const;
    const cutOff = [
      { ...started, jobId },
      { ...started, dueAt: LessThanOrEqual(this.clock.now()) },
    ];
    const delivery = await tx.manager.findOneBy(Delivery, cutOff);
    if (!delivery || !(await this.lockMessage(tx, delivery, { state: 'started' }))) return;
    await this.deliveries.change(tx, delivery, { state: 'unknown', note: CUT_OFF });
  }

  private async startNext(tx: Transaction, channel: string, jobId: string): Promise<Started | undefined> {
    const rules = await this.settings.lock(tx);
    const next = await this.deliveries.nextOn(channel, tx);
    const message = next && (await this.lockMessage(tx, next, { state: 'waiting' }));
    if (!next || !message) return undefined;
    if (message.expiresAt && message.expiresAt <= this.clock.now()) {
      const note = [EXPIRED_NOTE, next.note].filter(Boolean).join(' ');
      await this.deliveries.change(tx, next, { state: next.attempts > 0 ? 'failed' : 'expired', note });
      return undefined;
    }
    // A retry that was due before quiet hours comes late after an outage.
    const quiet = next.attempts > 0 && quietHold(message, rules, this.clock.now());
    if (quiet) {
      await this.deliveries.change(tx, next, { dueAt: quiet.until });
      return undefined;
    }
    const dueAt = this.clock.fromNow(ABANDONED_MS);
    const start = { state: 'started', jobId, attempts: next.attempts + 1, dueAt } as const;
    await this.deliveries.change(tx, next, start);
    return { delivery: { ...next, ...start }, message };
  }

  private async carry(started: Started, outOfTime: AbortSignal): Promise<void> {
    const { delivery, message } = started;
    const readiness = await this.readinessFor(started);
    switch (readiness.kind) {
      case 'ready':
        return this.record(delivery, await this.attempt(readiness.channel, started, outOfTime));
      case 'retry':
        return this.record(delivery, readiness);
      case 'unset':
        if (message.channel === null) return this.transactions.run((tx) => this.drop(tx, delivery));
        return this.record(delivery, {
          kind: 'refused',
          why: `The channel ${message.channel} is not set up.`,
        });
    }
  }

  private async readinessFor({ delivery, message }: Started): Promise<Readiness> {
    const kind = delivery.channel;
    const isSwitchedOff = (await this.settings.switches()).get(kind) === false;
    if (isSwitchedOff && message.channel === null) return { kind: 'unset' };
    const channel = this.channels.find(kind);
    if (!channel) return { kind: 'retry', why: `The channel ${kind} is not loaded.` };
    try {
      return (await describeInTime(channel)) ? { kind: 'ready', channel } : { kind: 'unset' };
    } catch (error) {
      return { kind: 'retry', why: `The channel ${kind} is not ready: ${messageOf(error)}` };
    }
  }

  private attempt(
    channel: Channel,
    { delivery, message }: Started,
    stop: AbortSignal,
  ): Promise<DeliveryOutcome> {
    const progress = { partsSent: delivery.partsSent, partSent: () => this.deliveries.notePart(delivery.id) };
    // A secret may have been stored while the message waited.
    const contentNow = {
      title: this.scrubber.text(message.title),
      text: message.text && this.scrubber.text(message.text),
    };
    const deliver = (signal: AbortSignal): Promise<DeliveryOutcome> =>
      channel.deliver(outgoing({ ...message, ...contentNow }, channel, this.config.publicUrl), {
        ...progress,
        signal,
      });
    const limitMs = message.fileIds.length > 0 ? SEND_WITH_FILES_MS : SEND_MS;
    return withDeadline(limitMs, deliver, stop).catch((error: unknown) => ({
      kind: 'unknown',
      why: `It was cut off, so it may or may not have arrived: ${messageOf(error)}`,
    }));
  }

  private record(delivery: Delivery, outcome: DeliveryOutcome): Promise<void> {
    return this.transactions.run(async (tx) => {
      const message = await this.lockMessage(tx, delivery, { attempts: delivery.attempts });
      if (!message) return;
      const attempt = { message, attempts: delivery.attempts, now: this.clock.now() };
      const { note, ...change } = aftermathOf(outcome, attempt, await this.settings.rules(tx));
      const safeNote = note && clip(this.scrubber.text(clean(note)), NOTE_LENGTH);
      await this.deliveries.change(tx, delivery, { ...change, note: safeNote });
    });
  }

  private async drop(tx: Transaction, delivery: Delivery): Promise<void> {
    if (await this.lockMessage(tx, delivery, { state: 'started' })) await this.deliveries.drop(tx, delivery);
  }

  /** Null if the delivery is no longer as expected: it was withdrawn, sent again or deleted in the meantime. */
  private async lockMessage(
    { manager }: Transaction,
    { id, notificationId }: Delivery,
    expected: FindOptionsWhere<Delivery>,
  ): Promise<Notification | null> {
    const lock = { mode: 'pessimistic_write' } as const;
    const message = await manager.findOne(Notification, { where: { id: notificationId }, lock });
    return (await manager.existsBy(Delivery, { id, ...expected })) ? message : null;
  }
}
