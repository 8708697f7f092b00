import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Records1798000017000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create sequence steward.record_revisions;

      -- json is exactly what the plugin wrote. jsonb would refuse a NUL and reorder keys, so it holds
      -- only the top-level fields, in the form that conditions are tried on.
      create table steward.records (
        position bigint generated always as identity primary key,
        plugin text not null,
        collection text not null,
        id text not null,
        revision bigint not null default nextval('steward.record_revisions'),
        json text not null,
        fields jsonb not null,
        created_at timestamptz not null,
        updated_at timestamptz not null,
        unique (plugin, collection, id)
      );

      -- A term is the hash of a collection, or of one value of one of its fields. The key lists each
      -- term's records in the order of insertion, so the first match is one descent away.
      create table steward.record_terms (
        term bigint not null,
        position bigint not null references steward.records on delete cascade,
        primary key (term, position)
      );
      create index record_terms_by_position on steward.record_terms (position);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      drop table steward.record_terms, steward.records;
      drop sequence steward.record_revisions;
    `);
  }
}
