import type { MigrationInterface, QueryRunner } from 'typeorm';

export class PluginReach1798000009010 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table steward.allowed_addresses (
        plugin text not null,
        address text not null,
        created_at timestamptz not null,
        primary key (plugin, address)
      );

      -- No foreign key: the account that STEWARD_MODEL_URL makes has no row.
      create table steward.account_bindings (
        account text not null,
        plugin text not null,
        created_at timestamptz not null,
        primary key (account, plugin)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('drop table steward.account_bindings, steward.allowed_addresses');
  }
}
