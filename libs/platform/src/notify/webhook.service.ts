import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { type Transaction, Transactions } from '#libs/database';
import { LiveEvents, OWNER_ID } from '#libs/kernel';
import { Vault } from '#libs/secrets';
import { checkedTarget, type WebhookFormat, type WebhookTarget } from './webhook-request.js';
import { WebhookEntity } from './webhook.entity.js';

export interface WebhookStatus {
  format: WebhookFormat;
  host: string;
  hasToken: boolean;
}

/** Where the webhook channel posts to. */
@Injectable()
export class Webhook {
  constructor(
    @InjectRepository(WebhookEntity) private readonly rows: Repository<WebhookEntity>,
    private readonly vault: Vault,
    private readonly transactions: Transactions,
    private readonly events: LiveEvents,
  ) {}

  async status(): Promise<WebhookStatus | null> {
    const row = await this.rows.findOneBy({ id: OWNER_ID });
    return row && { format: row.format, host: row.host, hasToken: row.tokenSecretId !== null };
  }

  /** Undefined when there is none, or the key file is not the one that sealed it. */
  async reveal(): Promise<WebhookTarget | undefined> {
    const row = await this.rows.findOneBy({ id: OWNER_ID });
    const url = row && (await this.vault.reveal(row.urlSecretId));
    if (!url) return undefined;
    const token = row.tokenSecretId ? await this.vault.reveal(row.tokenSecretId) : undefined;
    return { format: row.format, url, token };
  }

  /** Replaces all of it, so that an earlier token never goes to a new address. */
  async set(given: WebhookTarget): Promise<void> {
    const { format, url, token } = checkedTarget(given);
    await this.transactions.run(async (tx) => {
      await this.clear(tx);
      await tx.manager.insert(WebhookEntity, {
        id: OWNER_ID,
        format,
        host: new URL(url).host,
        urlSecretId: await this.vault.store(tx, 'webhook address', url),
        tokenSecretId: token ? await this.vault.store(tx, 'webhook token', token) : null,
      });
    });
  }

  remove(): Promise<void> {
    return this.transactions.run((tx) => this.clear(tx));
  }

  private async clear(tx: Transaction): Promise<void> {
    // There may be no row to lock.
    await tx.manager.query('lock table steward.webhook in exclusive mode');
    tx.afterCommit(() => this.events.publish({ type: 'notifications.changed' }));
    const row = await tx.manager.findOneBy(WebhookEntity, { id: OWNER_ID });
    if (!row) return;
    await tx.manager.delete(WebhookEntity, { id: OWNER_ID });
    await this.vault.remove(tx, row.urlSecretId);
    if (row.tokenSecretId) await this.vault.remove(tx, row.tokenSecretId);
  }
}
