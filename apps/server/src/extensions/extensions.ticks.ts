import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { Applier, CHECK_EVERY_MS, Items, Repairs } from '#libs/extensions';
import { Ticker } from '../background/ticker.service.js';

const PRUNE_MS = 3_600_000;

@Injectable()
export class ExtensionsTicks {
  constructor(
    private readonly repairs: Repairs,
    private readonly applier: Applier,
    private readonly items: Items,
    private readonly ticker: Ticker,
  ) {}

  @Interval(CHECK_EVERY_MS)
  tick(): void {
    this.ticker.run('repairs', () => this.repairs.tick());
    this.ticker.run('applied proposals', () => this.applier.follow());
  }

  @Interval(PRUNE_MS)
  prune(): void {
    this.ticker.run('ended work items', () => this.items.prune());
  }
}
