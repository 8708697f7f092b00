import type { MigrationInterface } from 'typeorm';

export class Watchers1798000013000 implements MigrationInterface {
  async up(): Promise<void> {}

  async down(): Promise<void> {}
}
