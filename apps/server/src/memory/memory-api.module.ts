import { Module } from '@nestjs/common';
import { MemoryModule } from '#libs/memory';
import { TickerModule } from '../background/ticker.module.js';
import { MemoryController } from './memory.controller.js';
import { MemoryTicks } from './memory.ticks.js';
import { MemorySearchController } from './search.controller.js';

@Module({
  imports: [MemoryModule, TickerModule],
  // In this order, or `embeddings` would be taken for an entry's id.
  controllers: [MemorySearchController, MemoryController],
  providers: [MemoryTicks],
})
export class MemoryApiModule {}
