import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Telegram1798000015000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table steward.run_files (
        run_id uuid not null references steward.runs on delete cascade,
        file_id uuid not null references steward.files on delete cascade,
        position bigint generated always as identity,
        primary key (run_id, file_id)
      );
      create index on steward.run_files (file_id);

      create table steward.telegram_bot (
        id text primary key check (id = 'owner'),
        bot_id bigint not null,
        username text not null,
        api_root text not null,
        token_id uuid not null,
        poller_node text,
        problem text,
        user_id bigint,
        user_name text,
        code_digest text,
        code_expires_at timestamptz,
        code_tries_left integer not null default 0,
        agent_id text,
        conversations json not null,
        voice json
      );

      create table steward.telegram_updates (
        id bigint primary key,
        position bigint generated always as identity,
        kind text not null,
        album text,
        content json,
        job_id text,
        claimed_at timestamptz,
        attempts integer not null default 0,
        received_at timestamptz not null
      );
      create index on steward.telegram_updates (position) where content is not null;

      create table steward.telegram_messages (
        id bigint primary key,
        notification_id uuid not null references steward.notifications on delete cascade,
        action_id uuid,
        shown_state text
      );
      create index on steward.telegram_messages (notification_id);
      create index on steward.telegram_messages (action_id)
        where shown_state in ('pending', 'approved', 'executing', 'unknown');
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      drop table steward.telegram_messages, steward.telegram_updates, steward.telegram_bot, steward.run_files;
    `);
  }
}
