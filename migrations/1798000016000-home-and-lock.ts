import type { MigrationInterface, QueryRunner } from 'typeorm';

export class HomeAndLock1798000016000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table steward.home_layout (
        id text primary key check (id = 'owner'),
        home json,
        lock json,
        hidden_glances text[] not null default '{}',
        hidden_offers text[] not null default '{}'
      );
      insert into steward.home_layout (id) values ('owner');

      create table steward.screen_lock (
        id text primary key check (id = 'owner'),
        pin_hash text,
        idle_minutes integer,
        tries integer not null default 0,
        next_try_at timestamptz
      );
      insert into steward.screen_lock (id) values ('owner');

      alter table steward.credentials add column locks_at timestamptz;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      alter table steward.credentials drop column locks_at;
      drop table steward.screen_lock, steward.home_layout;
    `);
  }
}
