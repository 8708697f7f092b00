import { Injectable } from '@nestjs/common';
import type { FindOptionsWhere } from 'typeorm';
import type { Transaction } from '#libs/database';
import { clean, clip, Clock, LiveEvents, newId, Refusal, Scrubber } from '#libs/kernel';
import { type NotificationDraft, Outbox } from '#libs/notifications';
import { ItemEvent } from './item-event.entity.js';
import { Item, routeOf } from './item.entity.js';

const NOTE_LENGTH = 2_000;

type NewItem = Pick<Item, 'kind' | 'phase' | 'title' | 'detail'> & Partial<Item>;
type Message = Omit<NotificationDraft, 'urgency' | 'link' | 'dedupeKey'>;

/** Every write to an item. A change of phase commits with its line of history. */
@Injectable()
export class ItemLedger {
  constructor(
    private readonly outbox: Outbox,
    private readonly events: LiveEvents,
    private readonly scrubber: Scrubber,
    private readonly clock: Clock,
  ) {}

  async open(tx: Transaction, fresh: NewItem, note: string): Promise<Item> {
    const now = this.clock.now();
    const row = { id: newId(), untrusted: [], createdAt: now, updatedAt: now, ...fresh };
    await tx.manager.insert(Item, row);
    const item = await this.lock(tx, { id: row.id });
    await this.record(tx, item, note);
    return item;
  }

  async lock({ manager }: Transaction, where: FindOptionsWhere<Item>): Promise<Item> {
    const item = await manager.findOne(Item, { where, lock: { mode: 'pessimistic_write' } });
    if (!item) throw new Refusal('not-found', 'There is no such work item.');
    return item;
  }

  /** The caller holds the item's lock. What the owner was told of its last phase is over. */
  async move(tx: Transaction, item: Item, change: Partial<Item>, note: string): Promise<void> {
    const changed = { ...change, updatedAt: this.clock.now() };
    await tx.manager.update(Item, { id: item.id }, changed);
    await this.outbox.withdraw(tx, topicOf(item));
    await this.record(tx, Object.assign(item, changed), note);
  }

  /** For new words on the same state of affairs, which are no history. */
  async reword(tx: Transaction, { id }: Item, words: Partial<Item>): Promise<void> {
    await tx.manager.update(Item, { id }, words);
    this.announce(tx);
  }

  async tellOwner(tx: Transaction, item: Item, message: Message): Promise<void> {
    const link = { route: routeOf(item) };
    await this.outbox.send(tx, { ...message, urgency: 'now', link, dedupeKey: topicOf(item) });
  }

  private async record(
    tx: Transaction,
    { id: itemId, phase, updatedAt }: Item,
    words: string,
  ): Promise<void> {
    const note = clip(this.scrubber.text(clean(words)), NOTE_LENGTH);
    await tx.manager.insert(ItemEvent, { id: newId(), itemId, phase, note, at: updatedAt });
    this.announce(tx);
  }

  private announce(tx: Transaction): void {
    tx.afterCommit(() => this.events.publish({ type: 'extensions.changed' }));
  }
}

function topicOf({ id }: Item): string {
  return `extension:${id}`;
}
