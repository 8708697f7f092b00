import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { DueReminders } from '#libs/scheduler';
import { Ticker } from '../background/ticker.service.js';

const TICK_MS = 2_000;

@Injectable()
export class RemindersTicks {
  constructor(
    private readonly due: DueReminders,
    private readonly ticker: Ticker,
  ) {}

  @Interval(TICK_MS)
  tick(): void {
    this.ticker.run('reminders', () => this.due.tick());
  }
}
