import { Module } from '@nestjs/common';
import { AgentsModule } from '#libs/agents';
import { ApprovalsModule, ProposalsModule } from '#libs/approvals';
import { PluginDatabaseModule, RecordsModule } from '#libs/database';
import { EgressModule } from '#libs/egress';
import { FilesModule } from '#libs/files';
import { ModelsModule } from '#libs/models';
import { PlatformModule } from '#libs/platform';
import { PluginHostModule } from '#libs/plugin-host';
import { PluginRuntimeModule } from '#libs/plugin-runtime';
import { PluginStoreModule } from '#libs/plugin-store';
import { MissionsModule, WatchersModule } from '#libs/scheduler';
import { OwnerSecretsModule } from '#libs/secrets';
import { ToolSettingsModule } from '#libs/tool-settings';
import { ToolsModule } from '#libs/tools';
import { Browse } from './browse.service.js';
import { Catalog } from './catalog.service.js';
import { Entitlements } from './entitlements.service.js';
import { Grants } from './grants.service.js';
import { Installer } from './installer.service.js';
import { Placer } from './placer.service.js';
import { Redescriber } from './redescriber.service.js';
import { Serving } from './serving.service.js';
import { Uninstaller } from './uninstaller.service.js';

@Module({
  imports: [
    AgentsModule,
    ApprovalsModule,
    EgressModule,
    FilesModule,
    MissionsModule,
    ModelsModule,
    OwnerSecretsModule,
    PlatformModule,
    PluginDatabaseModule,
    PluginHostModule,
    PluginRuntimeModule,
    PluginStoreModule,
    ProposalsModule,
    RecordsModule,
    ToolSettingsModule,
    ToolsModule,
    WatchersModule,
  ],
  providers: [Browse, Catalog, Entitlements, Grants, Installer, Placer, Redescriber, Serving, Uninstaller],
  exports: [Browse, Catalog, Installer, Redescriber, Serving, Uninstaller],
})
export class PluginLifecycleModule {}
