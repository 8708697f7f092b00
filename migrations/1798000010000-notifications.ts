import type { MigrationInterface } from 'typeorm';

export class Notifications1798000010000 implements MigrationInterface {
  async up(): Promise<void> {}

  async down(): Promise<void> {}
}
