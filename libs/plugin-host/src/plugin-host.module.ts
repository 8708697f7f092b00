import { Module } from '@nestjs/common';
import { ProposalsModule } from '#libs/approvals';
import { PluginDatabaseModule } from '#libs/database';
import { PlatformModule } from '#libs/platform';
import { PluginRuntimeModule } from '#libs/plugin-runtime';
import { RunsModule } from '#libs/runs';
import { OwnerSecretsModule } from '#libs/secrets';
import { ToolsModule } from '#libs/tools';
import { Activator } from './activator.service.js';
import { CommonAreasModule } from './areas/common-areas.module.js';
import { LivePlugins } from './live-plugins.service.js';
import { Loader } from './loader.service.js';
import { Requirements } from './requirements.service.js';

@Module({
  imports: [
    CommonAreasModule,
    OwnerSecretsModule,
    PlatformModule,
    PluginDatabaseModule,
    PluginRuntimeModule,
    ProposalsModule,
    RunsModule,
    ToolsModule,
  ],
  providers: [Activator, Loader, Requirements, LivePlugins],
  exports: [LivePlugins],
})
export class PluginHostModule {}
