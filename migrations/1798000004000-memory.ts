import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Memory1798000004000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table steward.memories (
        id uuid primary key,
        kind text not null,
        key text,
        text text not null,
        scope text not null check (scope in ('private', 'shared')),
        agent_id text not null,
        conversation_id text,
        run_id text,
        untrusted jsonb not null,
        search tsvector not null,
        created_at timestamptz not null,
        corrected_at timestamptz,
        audience text not null generated always as (case scope when 'shared' then '*' else agent_id end) stored
      );
      create unique index memories_preference on steward.memories (audience, key) where key is not null;
      create index memories_search on steward.memories using gin (search);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('drop table steward.memories');
  }
}
