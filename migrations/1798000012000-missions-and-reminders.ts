import type { MigrationInterface, QueryRunner } from 'typeorm';

export class MissionsAndReminders1798000012000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table steward.missions (
        id text primary key,
        name text not null,
        prompt text not null,
        cron text not null,
        timezone text,
        agent_id text,
        agent_role text,
        misfire_policy text not null check (misfire_policy in ('coalesce', 'latest-only', 'skip-after-deadline')),
        deadline_minutes integer not null,
        always_deliver boolean not null,
        report_max integer not null,
        context json,
        plugin text,
        proposed_by text,
        is_enabled boolean not null,
        next_at timestamptz,
        next_at_zone text not null,
        created_at timestamptz not null,
        check ((agent_id is null) <> (agent_role is null))
      );
      create index on steward.missions (next_at);
      create index paused_missions on steward.missions (plugin) where next_at is null;

      create table steward.occurrences (
        id uuid primary key,
        mission_id text not null references steward.missions on delete cascade,
        due_at timestamptz not null,
        is_manual boolean not null,
        covers_from timestamptz,
        why_skipped text,
        errand_id uuid
      );
      create index on steward.occurrences (mission_id, id);

      create table steward.reminders (
        id uuid primary key,
        state text not null check (state in ('pending', 'fired', 'cancelled')),
        text text not null,
        due_at timestamptz not null,
        agent_id text,
        conversation_id uuid,
        context jsonb not null,
        untrusted json not null,
        is_asked_for boolean not null,
        notification_id uuid,
        created_at timestamptz not null
      );
      create index pending_reminders on steward.reminders (due_at, id) where state = 'pending';
      create index past_reminders on steward.reminders (due_at, id) where state <> 'pending';
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('drop table steward.reminders, steward.occurrences, steward.missions');
  }
}
