import type { MigrationInterface, QueryRunner } from 'typeorm';

export class HookSettings1798000020000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table steward.hook_settings (
        plugin text not null,
        key text not null,
        value json,
        secret_id uuid references steward.secrets on delete set null,
        primary key (plugin, key)
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('drop table steward.hook_settings');
  }
}
