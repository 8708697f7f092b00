import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Owner1798000001000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table steward.profile (
        id text primary key check (id = 'owner'),
        name text not null default '',
        timezone text,
        language text
      );
      insert into steward.profile (id) values ('owner');

      create table steward.credentials (
        id uuid primary key,
        kind text not null check (kind in ('link', 'session', 'token')),
        name text not null,
        secret_hash text not null unique,
        created_at timestamptz not null,
        last_used_at timestamptz,
        expires_at timestamptz
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('drop table steward.credentials, steward.profile');
  }
}
