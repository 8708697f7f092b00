import { Injectable } from '@nestjs/common';
import { Transactions } from '#libs/database';
import { clean, Refusal, Scrubber } from '#libs/kernel';
import { RunStopper, STOPPED_BY_OWNER } from '#libs/runs';
import { Askers } from './queue/askers.service.js';
import { ItemLedger } from './queue/item-ledger.service.js';
import { type Item, OPEN_PHASES } from './queue/item.entity.js';
import { Items } from './queue/items.service.js';

/** The owner's no: it stops a delegation, dismisses a repair, and rejects a proposal. */
@Injectable()
export class Cancellations {
  constructor(
    private readonly items: Items,
    private readonly ledger: ItemLedger,
    private readonly askers: Askers,
    private readonly stopper: RunStopper,
    private readonly transactions: Transactions,
    private readonly scrubber: Scrubber,
  ) {}

  async cancel(id: string, reason = ''): Promise<void> {
    const found = await this.items.get(id);
    refuseEnded(found);
    const said = this.scrubber.text(clean(reason)).trim();
    const because = said && ` Their reason: ${said}`;
    await this.transactions.run(async (tx) => {
      const { conversationId, runId } = found;
      if (conversationId && runId) {
        // The end of its run moves the item.
        const stopped = await this.stopper.stopWithin(tx, conversationId, runId, STOPPED_BY_OWNER + because);
        if (stopped.length > 0) return;
      }
      const item = await this.ledger.lock(tx, { id });
      refuseEnded(item);
      const note = `The owner ${item.kind === 'repair' ? 'dismissed' : 'rejected'} it.${because}`;
      await this.ledger.move(tx, item, { phase: 'cancelled' }, note);
      await this.askers.tell(tx, item, `The proposed plugin ${item.title} is not installed. ${note}`);
    });
  }
}

function refuseEnded({ phase }: Item): void {
  if (OPEN_PHASES.includes(phase)) return;
  const way = phase === 'live' ? ' To remove the plugin, uninstall it.' : '';
  throw new Refusal('conflict', `That item is ${phase}, so there is nothing to cancel.${way}`);
}
