import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Teams1798000018000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      alter table steward.conversations
        add column team json,
        add column parent_id uuid references steward.conversations on delete cascade;
      create index on steward.conversations (id) where team is not null;
      create index on steward.conversations (parent_id) where parent_id is not null;

      alter table steward.runs
        add column request_id uuid,
        add column parent_run_id uuid,
        add column call_id uuid,
        add column depth integer not null default 0;
      create index on steward.runs (request_id) where request_id is not null;
      create unique index on steward.runs (call_id) where call_id is not null;

      alter table steward.messages
        add column agent_id text,
        drop constraint messages_role_check,
        add constraint messages_role_check check (role in ('user', 'assistant', 'notice', 'problem', 'post'));

      alter table steward.tool_calls
        add column detail text,
        add column replay text,
        add column disclosure json,
        add column halts_run boolean not null default false,
        add column delegated_to uuid;

      alter table steward.actions
        add column is_folded boolean not null default false,
        add column halts_run boolean not null default false,
        add column team_facts json not null default '{}',
        add column parent_conversation_id uuid,
        add column parent_run_id uuid;
      create index on steward.actions (parent_conversation_id, id) where parent_conversation_id is not null;
      create index on steward.actions (parent_run_id) where parent_run_id is not null;

      create table steward.work_units (
        id uuid primary key,
        reference text not null unique,
        group_id uuid not null references steward.conversations on delete cascade,
        state text not null check (state in ('assigned', 'review', 'blocked', 'done', 'cancelled')),
        creator_id text not null,
        assignee_id text not null,
        outcome text not null,
        criteria text not null,
        context text not null,
        run_id uuid not null,
        reports json not null,
        read_by uuid,
        last_call_id uuid,
        verdict text,
        closure json,
        follows text,
        continued_by text,
        created_at timestamptz not null,
        updated_at timestamptz not null
      );
      create index on steward.work_units (group_id, id);
      create index on steward.work_units (state, id);
      create index on steward.work_units (group_id) where closure is null;
      create index on steward.work_units (run_id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      drop table steward.work_units;
      alter table steward.actions
        drop column is_folded, drop column halts_run, drop column team_facts,
        drop column parent_conversation_id, drop column parent_run_id;
      alter table steward.tool_calls
        drop column detail, drop column replay, drop column disclosure, drop column halts_run,
        drop column delegated_to;
      update steward.messages set role = 'notice' where role = 'post';
      alter table steward.messages drop column agent_id;
      alter table steward.runs
        drop column request_id, drop column parent_run_id, drop column call_id, drop column depth;
      alter table steward.conversations drop column team, drop column parent_id;
    `);
  }
}
