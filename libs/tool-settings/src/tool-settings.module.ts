import { Module } from '@nestjs/common';
import { AgentsModule } from '#libs/agents';
import { SettingsFiles } from './settings-files.service.js';
import { ToolSettings } from './tool-settings.service.js';

@Module({ imports: [AgentsModule], providers: [SettingsFiles, ToolSettings], exports: [ToolSettings] })
export class ToolSettingsModule {}
