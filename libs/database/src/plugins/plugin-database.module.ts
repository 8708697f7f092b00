import { Module } from '@nestjs/common';
import { DbAreaProvider } from './db.area.js';
import { PluginRoles } from './roles.service.js';
import { PluginSchemas } from './schemas.service.js';
import { PluginSessions } from './sessions.service.js';

@Module({
  providers: [DbAreaProvider, PluginRoles, PluginSchemas, PluginSessions],
  exports: [DbAreaProvider, PluginSchemas],
})
export class PluginDatabaseModule {}
