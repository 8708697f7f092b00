import { Module } from '@nestjs/common';
import { AgentsModule } from '#libs/agents';
import { RunsModule } from '#libs/runs';
import { SettingsCheck } from './settings-check.service.js';
import { SettingsEditor } from './settings-editor.service.js';
import { SettingsFiles } from './settings-files.service.js';
import { SettingsViews } from './settings-views.service.js';
import { ToolSettings } from './tool-settings.service.js';

@Module({
  imports: [AgentsModule, RunsModule],
  providers: [SettingsFiles, ToolSettings, SettingsCheck, SettingsEditor, SettingsViews],
  exports: [ToolSettings, SettingsEditor, SettingsViews],
})
export class ToolSettingsModule {}
