import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Watchers1798000013000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table steward.watchers (
        id text primary key,
        owner text not null,
        is_paused boolean not null default false,
        next_due_at timestamptz not null,
        running_on text,
        last_run_at timestamptz,
        last_duration_ms integer,
        last_error text,
        failures integer not null default 0,
        watching_on text,
        watch_error text,
        wakes_in_hour integer not null default 0,
        wake_hour_ends_at timestamptz
      );

      create table steward.findings (
        id uuid primary key,
        watcher_id text not null references steward.watchers on delete cascade,
        key text not null,
        severity text not null,
        kind text,
        subject_id text,
        body jsonb not null,
        raised_at timestamptz not null,
        last_seen_at timestamptz not null,
        resolved_at timestamptz,
        has_spoken boolean not null,
        quiet_until timestamptz,
        snoozed_until timestamptz,
        is_dismissed boolean not null,
        wake_at timestamptz,
        wake_asked_at timestamptz,
        note_id uuid,
        action_id uuid,
        unique (watcher_id, key)
      );
      create index findings_open on steward.findings (severity, id) where resolved_at is null;
      create index findings_open_of_watcher on steward.findings (watcher_id) where resolved_at is null;
      create index findings_resolved on steward.findings (resolved_at) where resolved_at is not null;
      create index findings_waking on steward.findings (wake_at) where wake_at is not null;
      create index findings_asking on steward.findings (action_id) where action_id is not null;

      create table steward.finding_mutes (
        id uuid primary key,
        watcher_id text not null references steward.watchers on delete cascade,
        kind text,
        subject_id text,
        label text not null,
        created_at timestamptz not null,
        unique nulls not distinct (watcher_id, kind, subject_id)
      );

      create index errands_by_age on steward.errands (series, created_at);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('drop index steward.errands_by_age');
    await runner.query('drop table steward.finding_mutes, steward.findings, steward.watchers');
  }
}
