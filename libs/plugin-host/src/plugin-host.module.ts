import { Module } from '@nestjs/common';
import { ProposalsModule } from '#libs/approvals';
import { PluginDatabaseModule } from '#libs/database';
import { EgressModule } from '#libs/egress';
import { HooksModule } from '#libs/hooks';
import { NotificationsModule } from '#libs/notifications';
import { PlatformModule } from '#libs/platform';
import { PluginRuntimeModule } from '#libs/plugin-runtime';
import { RunsModule } from '#libs/runs';
import { GoalsModule, MissionsModule, WatchersModule } from '#libs/scheduler';
import { PreviewsModule, ScreenRegistryModule } from '#libs/screens';
import { OwnerSecretsModule } from '#libs/secrets';
import { SkillsModule } from '#libs/skills';
import { ToolSettingsModule } from '#libs/tool-settings';
import { ToolsModule } from '#libs/tools';
import { Activator } from './activator.service.js';
import { CommonAreasModule } from './areas/common-areas.module.js';
import { HookActivator } from './hook-activator.service.js';
import { LivePlugins } from './live-plugins.service.js';
import { Loader } from './loader.service.js';
import { Requirements } from './requirements.service.js';
import { ToolsetActivator } from './toolset-activator.service.js';
import { WorkActivator } from './work-activator.service.js';

@Module({
  imports: [
    CommonAreasModule,
    EgressModule,
    GoalsModule,
    HooksModule,
    MissionsModule,
    NotificationsModule,
    OwnerSecretsModule,
    PlatformModule,
    PluginDatabaseModule,
    PluginRuntimeModule,
    PreviewsModule,
    ProposalsModule,
    RunsModule,
    ScreenRegistryModule,
    SkillsModule,
    ToolSettingsModule,
    ToolsModule,
    WatchersModule,
  ],
  providers: [Activator, WorkActivator, ToolsetActivator, HookActivator, Loader, Requirements, LivePlugins],
  exports: [LivePlugins],
})
export class PluginHostModule {}
