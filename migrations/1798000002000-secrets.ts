import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Secrets1798000002000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table steward.secrets (
        id uuid primary key,
        name text not null,
        sealed bytea not null,
        created_at timestamptz not null
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('drop table steward.secrets');
  }
}
