import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Approvals1798000006000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- json and not jsonb, which would reorder the keys of what the owner is shown.
      create table steward.actions (
        id uuid primary key,
        state text not null check (state in (
          'pending', 'approved', 'rejected', 'expired', 'executing', 'succeeded', 'failed', 'refused', 'unknown'
        )),
        tool text not null,
        version text not null,
        args json not null,
        args_hash text not null,
        envelope json,
        preview text not null,
        choices json not null,
        picked json not null,
        untrusted json not null,
        can_remember boolean not null,
        agent_id text not null,
        conversation_id uuid,
        run_id uuid,
        call_id uuid unique,
        tool_use_id text,
        step integer,
        permission_id uuid,
        output json,
        note text,
        created_at timestamptz not null,
        expires_at timestamptz not null,
        decided_at timestamptz
      );
      create index on steward.actions (state, id);
      create index on steward.actions (conversation_id, id);
      create index on steward.actions (run_id);

      create table steward.effect_attempts (
        action_id uuid primary key references steward.actions,
        envelope_hash text not null,
        started_at timestamptz not null
      );

      create table steward.permissions (
        id uuid primary key,
        tool text not null,
        version text not null,
        agent_id text not null,
        conversation_id uuid,
        created_at timestamptz not null,
        unique nulls not distinct (tool, version, agent_id, conversation_id)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('drop table steward.permissions, steward.effect_attempts, steward.actions');
  }
}
