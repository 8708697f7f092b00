import { Module } from '@nestjs/common';
import { ModelsModule } from '#libs/models';
import { PlatformModule } from '#libs/platform';
import { RunsModule } from '#libs/runs';
import { ToolSettingsModule } from '#libs/tool-settings';
import { AgentsController } from './agents.controller.js';
import { ToolSettingsController } from './tool-settings.controller.js';

@Module({
  imports: [RunsModule, PlatformModule, ModelsModule, ToolSettingsModule],
  controllers: [AgentsController, ToolSettingsController],
})
export class AgentsApiModule {}
