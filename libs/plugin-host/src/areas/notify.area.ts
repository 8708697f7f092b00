import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Transactions } from '#libs/database';
import { clean, parseInput } from '#libs/kernel';
import { Outbox } from '#libs/notifications';
import type { OwnerArea } from '#libs/plugin-sdk';

const MAX_TEXT_LENGTH = 8_000;

const ownerMessage = z.object({
  urgency: z.enum(['now', 'today', 'digest']),
  title: z.string().trim().min(1).max(MAX_TEXT_LENGTH),
  text: z.string().max(MAX_TEXT_LENGTH).optional(),
  link: z.object({ route: z.string().max(500) }).optional(),
  dedupeKey: z.string().max(500).optional(),
  agentId: z.string().max(64).transform(clean).optional(),
  action: z.string().max(80).optional(),
});

@Injectable()
export class NotifyAreaProvider {
  constructor(
    private readonly outbox: Outbox,
    private readonly transactions: Transactions,
  ) {}

  viewFor({ name }: { name: string }): OwnerArea['notify'] {
    return async (given) => {
      const { action, ...message } = parseInput('The message', ownerMessage, given);
      return this.transactions.run((tx) =>
        this.outbox.send(tx, { ...message, ask: action, kind: 'plugin', plugin: name }),
      );
    };
  }
}
