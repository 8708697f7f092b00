import { Module } from '@nestjs/common';
import { Ticker } from './ticker.service.js';

@Module({ providers: [Ticker], exports: [Ticker] })
export class TickerModule {}
