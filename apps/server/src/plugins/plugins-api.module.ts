import { Module } from '@nestjs/common';
import { PluginHostModule } from '#libs/plugin-host';
import { PluginsController } from './plugins.controller.js';

@Module({ imports: [PluginHostModule], controllers: [PluginsController] })
export class PluginsApiModule {}
