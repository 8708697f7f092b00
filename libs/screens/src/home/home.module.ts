import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { DatabaseModule } from '#libs/database';
import { FilesModule } from '#libs/files';
import { OwnerModule } from '#libs/owner';
import { ScreenRegistryModule } from '../screen-registry.module.js';
import { Contributions } from './contributions.service.js';
import { Home } from './home.service.js';
import { KeptAnswers } from './kept-answers.service.js';
import { Layout } from './layout.entity.js';
import { LayoutStore } from './layout.store.js';
import { PluginWidgets } from './widgets/plugin-widgets.service.js';
import { WidgetArranger } from './widgets/widget-arranger.service.js';
import { WidgetBoards } from './widgets/widget-boards.service.js';
import { WidgetCatalog } from './widgets/widget-catalog.service.js';

@Module({
  imports: [
    DatabaseModule,
    FilesModule,
    OwnerModule,
    ScreenRegistryModule,
    TypeOrmModule.forFeature([Layout]),
  ],
  providers: [
    Contributions,
    Home,
    KeptAnswers,
    LayoutStore,
    PluginWidgets,
    WidgetArranger,
    WidgetBoards,
    WidgetCatalog,
  ],
  exports: [Home, LayoutStore, WidgetArranger, WidgetBoards],
})
export class HomeModule {}
