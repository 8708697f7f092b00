import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Transactions } from '#libs/database';
import { clip, parseInput } from '#libs/kernel';
import { Outbox, PRIORITIES } from '#libs/notifications';
import { ExtensionLog } from '../log/extension-log.service.js';
import type { Caller } from './hook-token.entity.js';

const MAX_TITLE_LENGTH = 200;

export const ITEM_KINDS = ['note', 'reminder', 'vibe', 'observation', 'question', 'plugin'] as const;
export const ITEM_LIMITS = { summary: 500, detail: 2_000, dedupeKey: 200 };

const queueItem = z.object({
  kind: z.enum(ITEM_KINDS),
  summary: z.string().trim().min(1).max(ITEM_LIMITS.summary),
  detail: z.string().max(ITEM_LIMITS.detail).nullish(),
  dedupe_key: z.string().min(1).max(ITEM_LIMITS.dedupeKey),
  priority: z.enum(PRIORITIES).nullish(),
});

export type QueueItem = z.infer<typeof queueItem>;

export function parseItem(given: unknown): QueueItem {
  return parseInput('The queue item', queueItem, given);
}

/** The hook spec's mind queue, which here is the outbox. That applies both caps on the priority. */
@Injectable()
export class MindQueue {
  constructor(
    private readonly outbox: Outbox,
    private readonly transactions: Transactions,
    private readonly log: ExtensionLog,
  ) {}

  /** False when it is dropped as a repeat. */
  async add({ plugin, hook, maxPriority }: Caller, item: QueueItem): Promise<boolean> {
    const { kind, summary, detail, dedupe_key: dedupeKey } = item;
    const priority = item.priority ?? 'normal';
    // A title that would be cut is given whole in the text.
    const text = [summary.length > MAX_TITLE_LENGTH && summary, detail].filter(Boolean).join('\n\n');
    const draft = { kind: 'plugin', urgency: 'now', title: summary, text, dedupeKey, priority } as const;
    const isAdded = await this.transactions.run((tx) =>
      this.outbox.sendOnce(tx, { ...draft, plugin, maxPriority }),
    );
    await this.log.write({
      plugin,
      hook,
      step: 'queue',
      level: isAdded ? 'info' : 'debug',
      message: `${isAdded ? 'Queued' : 'Dropped as a repeat'}: ${clip(summary, MAX_TITLE_LENGTH)}`,
      context: { kind, dedupeKey, askedPriority: priority },
    });
    return isAdded;
  }
}
