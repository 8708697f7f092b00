import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Runs1798000007000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table steward.conversations (
        id uuid primary key,
        agent_id text not null,
        title text not null,
        client_key text,
        latest_run_id uuid not null,
        lease uuid,
        context_from bigint not null default 0,
        untrusted json not null default '[]',
        created_at timestamptz not null,
        updated_at timestamptz not null,
        unique (agent_id, client_key)
      );
      create index on steward.conversations (latest_run_id);
      create index on steward.conversations (agent_id, latest_run_id);

      create table steward.runs (
        id uuid primary key,
        seq bigint generated always as identity,
        conversation_id uuid not null references steward.conversations on delete cascade,
        agent_id text not null,
        status text not null check (status in ('queued', 'running', 'awaiting-approval', 'done', 'stopped', 'failed')),
        input text not null,
        image_ids uuid[] not null,
        answer text not null default '',
        problem text,
        steps integer not null default 0,
        job_id text,
        created_at timestamptz not null,
        started_at timestamptz,
        finished_at timestamptz
      );
      create index on steward.runs (conversation_id, id);
      create index on steward.runs (agent_id, id);
      create index on steward.runs (status, id);
      create index on steward.runs (conversation_id, seq) where finished_at is null;
      create unique index one_running_run_per_conversation on steward.runs (conversation_id) where status = 'running';

      -- json and not jsonb: a provider wants its signed reasoning back exactly as it sent it.
      create table steward.messages (
        id uuid primary key,
        seq bigint generated always as identity,
        conversation_id uuid not null references steward.conversations on delete cascade,
        run_id uuid,
        role text not null check (role in ('user', 'assistant', 'notice', 'problem')),
        text text not null,
        image_ids uuid[] not null,
        has_calls boolean not null,
        carry_over text,
        replay json,
        model_call json,
        search tsvector not null,
        created_at timestamptz not null
      );
      create index on steward.messages (conversation_id, seq);
      create index on steward.messages (run_id);
      create index on steward.messages using gin (search);

      create table steward.tool_calls (
        id uuid primary key,
        message_id uuid not null references steward.messages on delete cascade,
        run_id uuid not null,
        position integer not null,
        tool_use_id text not null,
        tool text not null,
        args json,
        state text not null check (state in ('planned', 'running', 'waiting', 'succeeded', 'failed')),
        result text,
        output json,
        action_id uuid,
        started_at timestamptz,
        finished_at timestamptz,
        unique (message_id, position)
      );
      create index on steward.tool_calls (run_id) where finished_at is null;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'drop table steward.tool_calls, steward.messages, steward.runs, steward.conversations',
    );
  }
}
