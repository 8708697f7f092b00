import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Errands1798000011000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      alter table steward.runs add origin text;
      alter table steward.conversations add is_unattended boolean not null default false;
      create index attended_conversations on steward.conversations (latest_run_id) where not is_unattended;

      create table steward.errands (
        id uuid primary key,
        key text not null unique,
        series text not null,
        state text not null check (state in ('under-way', 'reported', 'silent', 'failed')),
        brief json not null,
        run_id uuid unique,
        conversation_id uuid,
        decision json,
        note text,
        notification_id uuid,
        created_at timestamptz not null,
        finished_at timestamptz
      );
      create index on steward.errands (series) where finished_at is null;

      create table steward.failing_series (
        series text primary key,
        failures integer not null
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      drop table steward.failing_series, steward.errands;
      alter table steward.conversations drop is_unattended;
      alter table steward.runs drop origin;
    `);
  }
}
