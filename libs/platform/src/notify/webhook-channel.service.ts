import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock, Config, withDeadline } from '#libs/kernel';
import {
  type Channel,
  Channels,
  type DeliveryOutcome,
  type OutgoingMessage,
  type Sending,
} from '#libs/notifications';
import { outcomeOfAnswer, outcomeOfFault } from './webhook-outcome.js';
import { requestFor } from './webhook-request.js';
import { Webhook } from './webhook.service.js';

const ANSWER_MS = 30_000;

/** Only the owner can set its address, so no address guard stands before it: it may be on their own network. */
@Injectable()
export class WebhookChannel implements Channel, OnModuleInit {
  readonly kind = 'webhook';

  constructor(
    private readonly webhook: Webhook,
    private readonly channels: Channels,
    private readonly config: Config,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.channels.register(this);
  }

  async describe(): ReturnType<Channel['describe']> {
    const status = await this.webhook.status();
    return status && { label: status.format === 'ntfy' ? 'ntfy' : 'Webhook', where: status.host };
  }

  async deliver(message: OutgoingMessage, sending: Sending): Promise<DeliveryOutcome> {
    const target = await this.webhook.reveal();
    if (!target)
      return { kind: 'refused', why: "The webhook's address cannot be decrypted. Enter it again." };
    const { publicUrl } = this.config;
    const click = message.link?.url ?? (publicUrl && new URL('/#/notifications', publicUrl).href);
    const { url, headers, body } = requestFor(target, message, click);
    // On a kept connection that the other end has closed, nobody could tell whether the message arrived.
    const request = { method: 'POST', headers: { ...headers, connection: 'close' }, body };
    const post = async (signal: AbortSignal): Promise<DeliveryOutcome> => {
      const response = await fetch(url, { ...request, redirect: 'manual', signal });
      await response.body?.cancel().catch(() => undefined);
      return outcomeOfAnswer(response, this.clock.now());
    };
    return withDeadline(ANSWER_MS, post, sending.signal).catch(outcomeOfFault);
  }
}
