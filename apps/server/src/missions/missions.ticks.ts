import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { DueMissions } from '#libs/scheduler';
import { Ticker } from '../background/ticker.service.js';

const TICK_MS = 2_000;

@Injectable()
export class MissionsTicks {
  constructor(
    private readonly due: DueMissions,
    private readonly ticker: Ticker,
  ) {}

  @Interval(TICK_MS)
  tick(): void {
    this.ticker.run('missions', () => this.due.tick());
  }
}
