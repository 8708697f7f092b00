import type { MigrationInterface, QueryRunner } from 'typeorm';

export class JobsAndFiles1798000005000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Unlogged: a heartbeat is worth nothing after a crash, and an idle server should not write to disk.
      create unlogged table steward.nodes (
        id text primary key,
        machine text not null,
        pid integer not null,
        beat_at timestamptz not null
      );

      create table steward.files (
        id uuid primary key,
        mime text not null,
        size_bytes integer not null,
        sha256 text not null,
        created_at timestamptz not null
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('drop table steward.files, steward.nodes');
  }
}
