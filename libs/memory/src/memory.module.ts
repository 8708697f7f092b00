import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { MemoryAreaProvider } from './memory.area.js';
import { MemoryEntity } from './memory.entity.js';
import { MemoryService } from './memory.service.js';
import { RecallService } from './recall.service.js';
import { RecalledSources } from './recalled-sources.service.js';

@Module({
  imports: [TypeOrmModule.forFeature([MemoryEntity])],
  providers: [MemoryAreaProvider, MemoryService, RecallService, RecalledSources],
  exports: [MemoryAreaProvider, MemoryService, RecalledSources],
})
export class MemoryModule {}
