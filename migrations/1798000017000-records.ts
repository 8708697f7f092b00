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
        terms bigint[] not null,
        created_at timestamptz not null,
        updated_at timestamptz not null,
        unique (plugin, collection, id)
      );

      -- A term is the hash of a collection, or of one value of one of its fields. The key lists each
      -- term's records in the order of insertion, so the first match is one descent away.
      -- A second index, as a foreign key would need, tempts the planner away from that one.
      create table steward.record_terms (
        term bigint not null,
        position bigint not null,
        primary key (term, position)
      );

      create function steward.index_record() returns trigger language plpgsql as $$
      begin
        delete from steward.record_terms
        where position = old.position
          and term = any(array(select unnest(old.terms) except select unnest(new.terms)));
        insert into steward.record_terms
        select term, new.position from (select unnest(new.terms) except select unnest(old.terms)) added (term);
        return null;
      end $$;

      create trigger index_record after insert or update or delete on steward.records
      for each row execute function steward.index_record();
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      drop table steward.record_terms, steward.records;
      drop function steward.index_record;
      drop sequence steward.record_revisions;
    `);
  }
}
