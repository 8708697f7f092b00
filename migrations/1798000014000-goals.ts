import type { MigrationInterface } from 'typeorm';

export class Goals1798000014000 implements MigrationInterface {
  async up(): Promise<void> {}

  async down(): Promise<void> {}
}
