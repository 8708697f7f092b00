import { Module } from '@nestjs/common';
import { RecordsModule } from '#libs/database';
import { HookSettingsModule } from '#libs/hook-settings';
import { PluginHostModule } from '#libs/plugin-host';
import { PluginLifecycleModule } from '#libs/plugin-lifecycle';
import { PluginStoreModule } from '#libs/plugin-store';
import { BrowseController } from './browse.controller.js';
import { HookPluginsController } from './hooks.controller.js';
import { PluginsController } from './plugins.controller.js';
import { RecordsController } from './records.controller.js';
import { StagesController } from './stages.controller.js';

@Module({
  imports: [HookSettingsModule, PluginHostModule, PluginLifecycleModule, PluginStoreModule, RecordsModule],
  controllers: [
    BrowseController,
    HookPluginsController,
    PluginsController,
    RecordsController,
    StagesController,
  ],
})
export class PluginsApiModule {}
