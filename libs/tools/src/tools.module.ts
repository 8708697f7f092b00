import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { ApprovalsModule } from '#libs/approvals';
import { DatabaseModule } from '#libs/database';
import { JobsModule } from '#libs/jobs';
import { EffectAttempt } from './effect-attempt.entity.js';
import { Executor } from './executor.service.js';
import { ToolGate } from './gate.service.js';
import { ToolRegistry } from './registry.service.js';
import { ToolCaller } from './tool-caller.service.js';

@Module({
  imports: [DatabaseModule, JobsModule, ApprovalsModule, TypeOrmModule.forFeature([EffectAttempt])],
  providers: [ToolRegistry, ToolCaller, ToolGate, Executor],
  exports: [ToolRegistry, ToolGate, Executor],
})
export class ToolsModule {}
