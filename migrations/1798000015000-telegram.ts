import type { MigrationInterface } from 'typeorm';

export class Telegram1798000015000 implements MigrationInterface {
  async up(): Promise<void> {}

  async down(): Promise<void> {}
}
