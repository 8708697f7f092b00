import type { MigrationInterface } from 'typeorm';

/** TypeORM applies them in the order of the timestamps that end their names. */
export const MIGRATIONS: (new () => MigrationInterface)[] = [];
