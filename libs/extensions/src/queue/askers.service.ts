import { Injectable, type OnModuleInit } from '@nestjs/common';
import { type Transaction, Transactions } from '#libs/database';
import { JobKind, JobQueue } from '#libs/jobs';
import type { UntrustedSource } from '#libs/plugin-sdk';
import { Notices } from '#libs/runs';
import type { Item } from './item.entity.js';

const TELL = new JobKind<{ conversationId: string; text: string; untrusted: UntrustedSource[] }>(
  'extension.tell',
);

/** Tells the conversation that an item came from how it ended. A job does it, since that conversation's lock comes before the item's. */
@Injectable()
export class Askers implements OnModuleInit {
  constructor(
    private readonly notices: Notices,
    private readonly jobs: JobQueue,
    private readonly transactions: Transactions,
  ) {}

  onModuleInit(): void {
    this.jobs.handle(TELL, ({ conversationId, text, untrusted }) =>
      this.transactions.run((tx) => this.notices.add(tx, conversationId, text, untrusted)),
    );
  }

  async tell(tx: Transaction, { askedIn, untrusted }: Item, text: string): Promise<void> {
    if (askedIn) await this.jobs.add(tx, TELL, { conversationId: askedIn, text, untrusted });
  }
}
