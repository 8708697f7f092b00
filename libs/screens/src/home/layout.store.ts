import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository } from 'typeorm';
import { Transactions } from '#libs/database';
import { LiveEvents, OWNER_ID } from '#libs/kernel';
import { Layout } from './layout.entity.js';

/** What a plugin that is gone left hidden is forgotten in the end. */
const MAX_HIDDEN = 500;

/** How the owner has arranged Home and the lock screen. */
@Injectable()
export class LayoutStore {
  constructor(
    @InjectRepository(Layout) private readonly rows: Repository<Layout>,
    private readonly transactions: Transactions,
    private readonly events: LiveEvents,
  ) {}

  read(): Promise<Layout> {
    return this.rows.findOneByOrFail({ id: OWNER_ID });
  }

  /** `decide` runs under the row's lock, so two changes at once both count. Returns the layout after it. */
  change(decide: (layout: Layout) => Partial<Layout>): Promise<Layout> {
    return this.transactions.run(async (tx) => {
      const layout = await tx.manager.findOneOrFail(Layout, {
        where: { id: OWNER_ID },
        lock: { mode: 'pessimistic_write' },
      });
      const changes = decide(layout);
      await tx.manager.update(Layout, OWNER_ID, changes);
      tx.afterCommit(() => this.events.publish({ type: 'home.changed' }));
      return { ...layout, ...changes };
    });
  }

  async setHidden(list: 'hiddenGlances' | 'hiddenOffers', id: string, isHidden: boolean): Promise<void> {
    await this.change((layout) => {
      const others = layout[list].filter((other) => other !== id);
      return { [list]: isHidden ? [...others, id].slice(-MAX_HIDDEN) : others };
    });
  }
}
