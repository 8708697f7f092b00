import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Notifications1798000010000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table steward.notifications (
        id uuid primary key,
        position bigint generated always as identity,
        kind text not null,
        urgency text not null,
        priority text not null,
        title text not null,
        text text,
        is_markdown boolean not null,
        link json,
        offers json not null,
        file_ids uuid[] not null,
        ask text,
        action_id uuid,
        plugin text,
        agent_id text,
        conversation_id uuid,
        channel text,
        dedupe_key text,
        topic text unique,
        sender text,
        batch text,
        summary_id uuid,
        repeats integer not null,
        state text not null,
        note text,
        created_at timestamptz not null,
        due_at timestamptz,
        expires_at timestamptz,
        released_at timestamptz,
        read_at timestamptz,
        done_at timestamptz
      );
      create index on steward.notifications (due_at, position) where state in ('queued', 'held');
      create index on steward.notifications (expires_at) where state in ('queued', 'held');
      create index on steward.notifications (batch, position) where state in ('queued', 'held');
      create index on steward.notifications (batch, released_at) where batch is not null;
      create index on steward.notifications (sender, created_at) where sender is not null;
      create index on steward.notifications using hash (dedupe_key);
      create index on steward.notifications (summary_id) where summary_id is not null;
      create index on steward.notifications (created_at);
      create index on steward.notifications (id) where read_at is null;
      create index on steward.notifications (id)
        where done_at is null and (ask is not null or state in ('failed', 'unknown'));

      create table steward.deliveries (
        id uuid primary key,
        position bigint generated always as identity,
        notification_id uuid not null references steward.notifications on delete cascade,
        channel text not null,
        is_reply boolean not null,
        state text not null,
        note text,
        attempts integer not null,
        parts_sent integer not null,
        job_id text,
        due_at timestamptz not null,
        unique (notification_id, channel)
      );
      create index on steward.deliveries (channel, position) where state = 'waiting';
      create unique index on steward.deliveries (channel) where state = 'started';

      create table steward.notification_settings (
        id text primary key,
        quiet_hours json,
        day_end text not null default '18:00',
        recap_day text not null default 'friday',
        recap_time text not null default '17:00',
        cooldown_minutes integer not null default 10,
        plugin_cap text not null default 'critical',
        channels jsonb not null default '{}'
      );
      insert into steward.notification_settings (id) values ('owner');

      create table steward.webhook (
        id text primary key,
        format text not null,
        host text not null,
        url_secret_id uuid not null,
        token_secret_id uuid
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'drop table steward.webhook, steward.notification_settings, steward.deliveries, steward.notifications',
    );
  }
}
