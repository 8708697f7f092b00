import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Records1798000017000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table steward.records (
        plugin text not null,
        collection text not null,
        id text not null,
        seq bigint generated always as identity,
        data jsonb not null,
        created_at timestamptz not null,
        updated_at timestamptz not null,
        primary key (plugin, collection, id)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('drop table steward.records');
  }
}
