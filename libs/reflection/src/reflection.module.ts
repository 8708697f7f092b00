import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { DatabaseModule } from '#libs/database';
import { JobsModule } from '#libs/jobs';
import { MemoryModule } from '#libs/memory';
import { ModelsModule } from '#libs/models';
import { OwnerModule } from '#libs/owner';
import { RunsModule } from '#libs/runs';
import { ToolsModule } from '#libs/tools';
import { CompanionPoint } from './companion/companion-point.entity.js';
import { CompanionTools } from './companion/companion-tools.service.js';
import { Companion } from './companion/companion.service.js';
import { Distiller } from './distilling/distiller.service.js';
import { FactEntity } from './facts/fact.entity.js';
import { Facts } from './facts/facts.service.js';
import { KnownFacts } from './facts/known-facts.service.js';
import { Recollections } from './recollections.service.js';
import { ReflectionHooks } from './reflection-hooks.service.js';
import { ReflectionHistory } from './runs/reflection-history.service.js';
import { ReflectionLedger } from './runs/reflection-ledger.service.js';
import { ReflectionWorker } from './runs/reflection-worker.service.js';
import { Reflection } from './runs/reflection.entity.js';
import { UnreadExchanges } from './runs/unread-exchanges.service.js';
import { ReflectionSchedule } from './schedules/schedule.entity.js';
import { ReflectionSchedules } from './schedules/schedules.service.js';

const PUBLIC = [
  Companion,
  CompanionTools,
  Facts,
  Recollections,
  ReflectionHistory,
  ReflectionHooks,
  ReflectionSchedules,
];
const INTERNAL = [Distiller, KnownFacts, ReflectionLedger, ReflectionWorker, UnreadExchanges];

@Module({
  imports: [
    TypeOrmModule.forFeature([CompanionPoint, FactEntity, Reflection, ReflectionSchedule]),
    DatabaseModule,
    JobsModule,
    MemoryModule,
    ModelsModule,
    OwnerModule,
    RunsModule,
    ToolsModule,
  ],
  providers: [...PUBLIC, ...INTERNAL],
  exports: PUBLIC,
})
export class ReflectionModule {}
