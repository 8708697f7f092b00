import { Module } from '@nestjs/common';
import { Locks } from './locks.service.js';
import { PluginFolders } from './plugin-folders.service.js';
import { PluginRecords } from './records.service.js';
import { RemoteCatalogue } from './remote-catalogue.service.js';
import { Stages } from './stages.service.js';

@Module({
  providers: [Locks, PluginFolders, PluginRecords, RemoteCatalogue, Stages],
  exports: [PluginFolders, PluginRecords, RemoteCatalogue, Stages],
})
export class PluginStoreModule {}
