import { Module } from '@nestjs/common';
import { ModelsModule } from '#libs/models';
import { PlatformModule } from '#libs/platform';
import { RunsModule } from '#libs/runs';
import { AgentsController } from './agents.controller.js';

@Module({ imports: [RunsModule, PlatformModule, ModelsModule], controllers: [AgentsController] })
export class AgentsApiModule {}
