import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Extensions1798000022000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table steward.extension_items (
        id uuid primary key,
        kind text not null check (kind in ('research', 'code', 'repair', 'plugin')),
        phase text not null
          check (phase in ('queued', 'running', 'proposed', 'live', 'done', 'failed', 'cancelled')),
        title text not null,
        detail text not null,
        report text,
        fix text,
        route text,
        asked_by text,
        asked_in uuid,
        agent_id text,
        run_id uuid unique,
        conversation_id uuid,
        untrusted json not null,
        created_at timestamptz not null,
        updated_at timestamptz not null
      );
      create index on steward.extension_items (kind, id);
      create index on steward.extension_items (phase, id);

      create table steward.extension_events (
        id uuid primary key,
        position bigint generated always as identity,
        item_id uuid not null references steward.extension_items on delete cascade,
        phase text not null,
        note text not null,
        at timestamptz not null
      );
      create index on steward.extension_events (item_id, position);

      create table steward.plugin_drafts (
        id uuid primary key references steward.extension_items on delete cascade,
        revision integer not null,
        files json not null,
        faults json not null,
        offer json
      );

      create table steward.sightings (
        id text primary key,
        item_id uuid references steward.extension_items on delete set null,
        first_seen_at timestamptz,
        last_seen_at timestamptz not null
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(
      'drop table steward.sightings, steward.plugin_drafts, steward.extension_events, steward.extension_items',
    );
  }
}
