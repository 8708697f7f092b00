import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { DatabaseModule } from '#libs/database';
import { EgressModule } from '#libs/egress';
import { HookSettingsModule } from '#libs/hook-settings';
import { MemoryModule } from '#libs/memory';
import { ModelsModule } from '#libs/models';
import { NotificationsModule } from '#libs/notifications';
import { OwnerModule } from '#libs/owner';
import { PluginRuntimeModule } from '#libs/plugin-runtime';
import { ReflectionModule } from '#libs/reflection';
import { RunsModule } from '#libs/runs';
import { WatchersModule } from '#libs/scheduler';
import { ToolsModule } from '#libs/tools';
import { HookModel } from './api/hook-model.service.js';
import { HookToken } from './api/hook-token.entity.js';
import { HookTokens } from './api/hook-tokens.service.js';
import { MemoryReader } from './api/memory-reader.service.js';
import { MindQueue } from './api/mind-queue.service.js';
import { StateReader } from './api/state-reader.service.js';
import { AroundReflection } from './events/around-reflection.service.js';
import { AroundTurns } from './events/around-turns.service.js';
import { PromptBlock } from './events/prompt-block.service.js';
import { HookPlugins } from './hook-plugins.service.js';
import { HookRegistry } from './hook-registry.service.js';
import { ExtensionLog } from './log/extension-log.service.js';
import { LogLine } from './log/log-line.entity.js';
import { ModeSettings } from './modes/mode-settings.service.js';
import { Gateways } from './running/gateways.service.js';
import { HookRunner } from './running/hook-runner.service.js';
import { HookSuite } from './suite/hook-suite.service.js';

const PUBLIC = [
  ExtensionLog,
  Gateways,
  HookModel,
  HookPlugins,
  HookSuite,
  HookTokens,
  MemoryReader,
  MindQueue,
  ModeSettings,
  StateReader,
];
const INTERNAL = [AroundReflection, AroundTurns, HookRegistry, HookRunner, PromptBlock];

@Module({
  imports: [
    TypeOrmModule.forFeature([HookToken, LogLine]),
    DatabaseModule,
    EgressModule,
    HookSettingsModule,
    MemoryModule,
    ModelsModule,
    NotificationsModule,
    OwnerModule,
    PluginRuntimeModule,
    ReflectionModule,
    RunsModule,
    ToolsModule,
    WatchersModule,
  ],
  providers: [...PUBLIC, ...INTERNAL],
  exports: PUBLIC,
})
export class HooksModule {}
