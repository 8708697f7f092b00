import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { Embeddings } from '#libs/memory';
import { Ticker } from '../background/ticker.service.js';

const TICK_MS = 30_000;

@Injectable()
export class MemoryTicks {
  constructor(
    private readonly embeddings: Embeddings,
    private readonly ticker: Ticker,
  ) {}

  @Interval(TICK_MS)
  tick(): void {
    this.ticker.run('embeddings', () => this.embeddings.retryIfDue());
  }
}
