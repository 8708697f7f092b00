import { Injectable } from '@nestjs/common';
import type { Locked } from './run-ledger.service.js';

type Listener = (ended: Locked) => Promise<void>;

/** Tells of each run that ends by itself, in the transaction that ends it, so that a group's next turn commits with it. */
@Injectable()
export class TurnEndings {
  private readonly listeners: Listener[] = [];

  listen(listener: Listener): void {
    this.listeners.push(listener);
  }

  async announce(ended: Locked): Promise<void> {
    for (const listener of this.listeners) await listener(ended);
  }
}
