export { DatabaseModule } from './database.module.js';
export { type Transaction, Transactions } from './transactions.service.js';
export { migrate, pendingMigrations } from './migrator.js';
export { type OpenDatabase, openDatabase, prepareHome } from './open-database.js';
export { searchableText, searchQuery, searchTerms } from './text-search.js';
export { newestFirst } from './newest-first.js';
export { DbAreaProvider } from './plugins/db.area.js';
export { PluginDatabaseModule } from './plugins/plugin-database.module.js';
export { PluginSchemas } from './plugins/schemas.service.js';
