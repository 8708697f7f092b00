import type { MigrationInterface, QueryRunner } from 'typeorm';

export class OwnerSecrets1798000009000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table steward.owner_secrets (
        id uuid primary key,
        name text not null unique,
        value_id uuid not null references steward.secrets,
        stored_by text,
        stored_at timestamptz not null
      );

      create table steward.secret_bindings (
        id uuid primary key,
        secret_id uuid not null references steward.owner_secrets on delete cascade,
        position integer not null,
        kind text not null,
        target json,
        rule text not null check (rule in ('every-time', 'first-time', 'pre-approved'))
      );
      create index on steward.secret_bindings (secret_id);

      create table steward.secret_consents (
        action_id uuid primary key references steward.actions,
        binding_id uuid not null references steward.secret_bindings on delete cascade,
        plugin text not null,
        target_hash text,
        asked_at timestamptz not null,
        given_at timestamptz,
        unique nulls not distinct (binding_id, plugin, target_hash)
      );

      -- No foreign key: the log outlives a secret.
      create table steward.secret_uses (
        id uuid primary key,
        secret_id uuid,
        secret text not null,
        plugin text not null,
        kind text not null,
        target json,
        agent_id text,
        outcome text not null check (outcome in ('delivered', 'held', 'pending', 'refused', 'failed')),
        note text,
        at timestamptz not null
      );
      create index on steward.secret_uses (secret_id, id);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'drop table steward.secret_uses, steward.secret_consents, steward.secret_bindings, steward.owner_secrets',
    );
  }
}
