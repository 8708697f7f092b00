import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Goals1798000014000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table steward.goals (
        id uuid primary key,
        title text not null,
        holder text not null,
        metric text,
        params json not null,
        unit text not null,
        currency text,
        direction text not null,
        target double precision not null,
        deadline timestamptz not null,
        cadence text not null,
        milestones json not null,
        passed json not null,
        state text not null,
        baseline double precision,
        baseline_at timestamptz,
        value double precision,
        value_at timestamptz,
        is_off_track boolean not null,
        quiet_until timestamptz,
        misses integer not null,
        unmeasured_since timestamptz,
        note text,
        next_check_at timestamptz,
        created_at timestamptz not null,
        ended_at timestamptz
      );
      create index on steward.goals (next_check_at) where next_check_at is not null;

      create table steward.goal_checks (
        id uuid primary key,
        goal_id uuid not null references steward.goals on delete cascade,
        checked_at timestamptz not null,
        value double precision,
        as_of timestamptz,
        note text
      );
      create index on steward.goal_checks (goal_id, id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('drop table steward.goal_checks, steward.goals');
  }
}
