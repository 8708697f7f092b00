export { DatabaseModule } from './database.module.js';
export { type Transaction, Transactions } from './transactions.service.js';
