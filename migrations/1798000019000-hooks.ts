import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Hooks1798000019000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      alter table steward.runs add column prelude text;

      create table steward.hook_tokens (
        hash text primary key,
        plugin text not null,
        hook text not null,
        permissions text[] not null,
        max_priority text not null,
        conversation_id uuid,
        requests integer not null,
        expires_at timestamptz not null
      );

      create table steward.extension_log (
        id bigint generated always as identity primary key,
        plugin text not null,
        hook text,
        step text not null,
        level text not null check (level in ('debug', 'info', 'warning', 'error')),
        message text not null,
        context json,
        created_at timestamptz not null
      );
      create index on steward.extension_log (plugin, id);

      create table steward.mode_settings (
        id text primary key,
        hooks_enabled boolean not null default true,
        additions jsonb not null default '{}'
      );
      insert into steward.mode_settings (id) values ('owner');
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      drop table steward.mode_settings, steward.extension_log, steward.hook_tokens;
      alter table steward.runs drop column prelude;
    `);
  }
}
