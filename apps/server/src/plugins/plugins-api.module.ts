import { Module } from '@nestjs/common';
import { PluginLifecycleModule } from '#libs/plugin-lifecycle';
import { PluginStoreModule } from '#libs/plugin-store';
import { BrowseController } from './browse.controller.js';
import { PluginsController } from './plugins.controller.js';
import { StagesController } from './stages.controller.js';

@Module({
  imports: [PluginLifecycleModule, PluginStoreModule],
  controllers: [BrowseController, PluginsController, StagesController],
})
export class PluginsApiModule {}
