import { Injectable } from '@nestjs/common';
import type { Locked } from '../lifecycle/run-ledger.service.js';

type Listener = (ended: Locked) => Promise<void>;

/** Tells of each run that ends by itself in a group, in the transaction that ends it, so that the next turn commits with it. */
@Injectable()
export class TurnEndings {
  private readonly listeners: Listener[] = [];

  listen(listener: Listener): void {
    this.listeners.push(listener);
  }

  async announce(ended: Locked): Promise<void> {
    if (!ended.conversation.team) return;
    for (const listener of this.listeners) await listener(ended);
  }
}
