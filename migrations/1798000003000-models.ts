import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Models1798000003000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table steward.model_accounts (
        name text primary key,
        provider text not null,
        base_url text not null,
        model text not null,
        key_id uuid references steward.secrets,
        price jsonb,
        is_default boolean not null
      );
      create unique index model_accounts_one_default on steward.model_accounts (is_default) where is_default;

      create table steward.model_calls (
        id uuid primary key,
        run_id uuid,
        agent_id text not null,
        account text not null,
        model text not null,
        input_tokens bigint not null,
        cached_tokens bigint not null,
        output_tokens bigint not null,
        cost_usd numeric
      );
      create index model_calls_by_run on steward.model_calls (run_id);

      create table steward.daily_usage (
        day date not null,
        agent_id text not null,
        calls integer not null,
        input_tokens bigint not null,
        cached_tokens bigint not null,
        output_tokens bigint not null,
        cost_usd numeric not null,
        unpriced_tokens bigint not null,
        primary key (day, agent_id)
      );

      create table steward.spend_limits (
        is_only_row boolean primary key default true check (is_only_row),
        daily_usd numeric not null,
        daily_tokens bigint not null
      );
      insert into steward.spend_limits (daily_usd, daily_tokens) values (5, 5000000);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'drop table steward.spend_limits, steward.daily_usage, steward.model_calls, steward.model_accounts',
    );
  }
}
