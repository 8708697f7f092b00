import { Module } from '@nestjs/common';
import { Watchers } from './watchers.service.js';

@Module({ providers: [Watchers], exports: [Watchers] })
export class WatchersModule {}
