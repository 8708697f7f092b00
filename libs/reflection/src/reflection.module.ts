import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { DatabaseModule } from '#libs/database';
import { MemoryModule } from '#libs/memory';
import { RunsModule } from '#libs/runs';
import { ToolsModule } from '#libs/tools';
import { CompanionPoint } from './companion/companion-point.entity.js';
import { CompanionTools } from './companion/companion-tools.service.js';
import { Companion } from './companion/companion.service.js';
import { Recollections } from './recollections.service.js';
import { ReflectionHooks } from './reflection-hooks.service.js';

const PUBLIC = [Companion, CompanionTools, Recollections, ReflectionHooks];

@Module({
  imports: [
    TypeOrmModule.forFeature([CompanionPoint]),
    DatabaseModule,
    MemoryModule,
    RunsModule,
    ToolsModule,
  ],
  providers: PUBLIC,
  exports: PUBLIC,
})
export class ReflectionModule {}
