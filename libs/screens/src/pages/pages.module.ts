import { Module } from '@nestjs/common';
import { ToolsModule } from '#libs/tools';
import { ScreenRegistryModule } from '../screen-registry.module.js';
import { PageActs } from './page-acts.service.js';
import { PageQueries } from './page-queries.service.js';

@Module({
  imports: [ScreenRegistryModule, ToolsModule],
  providers: [PageQueries, PageActs],
  exports: [ScreenRegistryModule, PageQueries, PageActs],
})
export class PagesModule {}
