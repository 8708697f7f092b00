import { Module } from '@nestjs/common';
import { PluginLifecycleModule } from '#libs/plugin-lifecycle';
import { PluginsController } from './plugins.controller.js';
import { StagesController } from './stages.controller.js';

@Module({ imports: [PluginLifecycleModule], controllers: [PluginsController, StagesController] })
export class PluginsApiModule {}
