import type { MigrationInterface, QueryRunner } from 'typeorm';

export class PluginSchemas1798000008000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table steward.plugin_roles (
        plugin text primary key,
        role text not null unique,
        secret text not null
      );

      create table steward.plugin_schemas (
        schema text primary key,
        plugin text not null references steward.plugin_roles on delete cascade
      );

      create table steward.plugin_migrations (
        schema text not null references steward.plugin_schemas on delete cascade,
        filename text not null,
        applied_at timestamptz not null default now(),
        primary key (schema, filename)
      );

      revoke all on schema steward from public;

      -- The only part of the host that a plugin's role can see. Its functions let the host write its own rows
      -- inside a plugin's transaction, and act only on a request that the host has signed.
      create schema steward_gate;
      grant usage on schema steward_gate to public;

      create function steward.signed_request(request text, signature text) returns jsonb
      language plpgsql set search_path = pg_catalog, pg_temp as $$
      begin
        perform from steward.plugin_roles
        where role = session_user and signature = encode(sha256(convert_to(request || secret, 'UTF8')), 'hex');
        if not found then
          raise insufficient_privilege using message = 'Only Steward may call this function.';
        end if;
        return request::jsonb;
      end $$;

      create function steward_gate.record_migration(request text, signature text) returns jsonb
      language plpgsql security definer set search_path = pg_catalog, pg_temp as $$
      declare
        migration jsonb := steward.signed_request(request, signature);
      begin
        insert into steward.plugin_migrations (schema, filename)
        values (migration ->> 'schema', migration ->> 'filename')
        on conflict do nothing;
        return to_jsonb(found);
      end $$;
      grant execute on function steward_gate.record_migration to public;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      drop schema steward_gate cascade;
      drop function steward.signed_request;
      drop table steward.plugin_migrations, steward.plugin_schemas, steward.plugin_roles;
    `);
  }
}
