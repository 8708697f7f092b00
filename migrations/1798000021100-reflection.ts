import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Reflection1798000021100 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create index owners_messages on steward.messages (created_at) where role = 'user' and run_id is not null;

      create table steward.companion (
        is_only_row boolean primary key default true check (is_only_row),
        is_offered_to_agents boolean not null default false
      );
      insert into steward.companion default values;

      create table steward.companion_points (
        id uuid primary key,
        seq bigint generated always as identity,
        at timestamptz not null,
        emotions jsonb not null,
        nudge jsonb
      );
      create index on steward.companion_points (at, seq);
      create index on steward.companion_points (id) where nudge is not null;

      create table steward.reflection_schedules (
        id text primary key,
        cron text not null,
        account text,
        model text,
        next_at timestamptz,
        next_at_zone text,
        reads_from timestamptz
      );
      insert into steward.reflection_schedules (id, cron) values
        ('morning', '0 7 * * *'),
        ('afternoon', '0 15 * * *'),
        ('inner_monologue', '0 21 * * *'),
        ('deep', '0 3 * * 0');

      create table steward.reflections (
        id uuid primary key,
        target text not null references steward.reflection_schedules,
        trigger text not null check (trigger in ('schedule', 'owner')),
        state text not null check (state in ('queued', 'running', 'done', 'skipped', 'failed')),
        lease uuid,
        exchanges integer not null default 0,
        facts integer not null default 0,
        summary_ids uuid[] not null default '{}',
        problem text,
        created_at timestamptz not null,
        finished_at timestamptz
      );
      create index on steward.reflections (target, id);
      create unique index one_open_reflection_per_target on steward.reflections (target) where finished_at is null;

      create table steward.reflected_messages (
        message_id uuid not null references steward.messages on delete cascade,
        target text not null,
        said_at timestamptz not null,
        primary key (message_id, target)
      );
      create index on steward.reflected_messages (said_at);

      create table steward.reflection_facts (
        id uuid primary key,
        target text not null,
        state text not null check (state in ('proposed', 'kept', 'discarded')),
        text text not null,
        category text not null,
        fingerprint text not null unique,
        search tsvector not null,
        conversation_id uuid,
        untrusted jsonb not null,
        memory_id uuid unique references steward.memories on delete cascade,
        created_at timestamptz not null
      );
      create index on steward.reflection_facts (state, id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      drop table steward.reflection_facts, steward.reflected_messages, steward.reflections,
        steward.reflection_schedules, steward.companion_points, steward.companion;
      drop index steward.owners_messages;
    `);
  }
}
