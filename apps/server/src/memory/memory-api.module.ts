import { Module } from '@nestjs/common';
import { MemoryModule } from '#libs/memory';
import { MemoryController } from './memory.controller.js';

@Module({ imports: [MemoryModule], controllers: [MemoryController] })
export class MemoryApiModule {}
