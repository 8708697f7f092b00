import type { MigrationInterface, QueryRunner } from 'typeorm';

export class MemoryVectors1798000021000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table steward.memory_embedding (
        is_only_row boolean primary key default true check (is_only_row),
        space jsonb,
        has_job boolean not null default false,
        failures integer not null default 0,
        problem text,
        retry_at timestamptz
      );
      insert into steward.memory_embedding default values;

      -- Every search reads all the signs, so they are kept apart from the vectors, which are 32 times as large.
      -- They are null for an entry that the model refused.
      create table steward.memory_signs (
        memory_id uuid primary key references steward.memories on delete cascade,
        signs bit varying
      );

      create table steward.memory_vectors (
        memory_id uuid primary key references steward.memory_signs on delete cascade,
        vector bytea not null
      );
      alter table steward.memory_vectors alter vector set storage external;

      create index on steward.memories (audience, id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      drop index steward.memories_audience_id_idx;
      drop table steward.memory_vectors, steward.memory_signs, steward.memory_embedding;
    `);
  }
}
