export { DatabaseModule } from './database.module.js';
export { type Transaction, Transactions } from './transactions.service.js';
export { migrate, pendingMigrations } from './migrator.js';
export { type OpenDatabase, openDatabase, prepareHome } from './open-database.js';
export { searchableText, searchQuery, searchTerms } from './text-search.js';
export { newestFirst } from './newest-first.js';
