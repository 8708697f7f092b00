import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { GoalChecks } from '#libs/scheduler';
import { Ticker } from '../background/ticker.service.js';

const TICK_MS = 15_000;

@Injectable()
export class GoalTicks {
  constructor(
    private readonly checks: GoalChecks,
    private readonly ticker: Ticker,
  ) {}

  @Interval(TICK_MS)
  tick(): void {
    this.ticker.run('goals', () => this.checks.tick());
  }
}
