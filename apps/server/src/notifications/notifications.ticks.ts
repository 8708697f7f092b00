import { Injectable } from '@nestjs/common';
import { Interval } from '@nestjs/schedule';
import { Dispatcher, NotificationInbox } from '#libs/notifications';
import { Ticker } from '../background/ticker.service.js';

const DISPATCH_MS = 2_000;
const PRUNE_MS = 3_600_000;

@Injectable()
export class NotificationTicks {
  constructor(
    private readonly ticker: Ticker,
    private readonly dispatcher: Dispatcher,
    private readonly inbox: NotificationInbox,
  ) {}

  @Interval(DISPATCH_MS)
  dispatch(): void {
    this.ticker.run('notifications', () => this.dispatcher.tick());
  }

  @Interval(PRUNE_MS)
  prune(): void {
    this.ticker.run('old notifications', () => this.inbox.prune());
  }
}
