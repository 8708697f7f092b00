import type { MigrationInterface } from 'typeorm';

export class MissionsAndReminders1798000012000 implements MigrationInterface {
  async up(): Promise<void> {}

  async down(): Promise<void> {}
}
