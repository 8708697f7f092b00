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

      -- A function keeps its first plans, and one that was made while the table was small would read all of it.
      create function steward.index_record() returns trigger language plpgsql
      set enable_seqscan = off as $$
      begin
        delete from steward.record_terms
        where position = old.position
          and term = any(array(select unnest(old.terms) except select unnest(new.terms)));
        insert into steward.record_terms
        select term, new.position from (select unnest(new.terms) except select unnest(old.terms)) added (term);
        return null;
      end $$;

      create trigger index_record after insert or update on steward.records
      for each row execute function steward.index_record();

      create function steward.unindex_records() returns trigger language plpgsql
      set enable_seqscan = off set enable_hashjoin = off set enable_mergejoin = off set jit = off as $$
      begin
        delete from steward.record_terms entry using removed
        where entry.term = any(removed.terms) and entry.position = removed.position;
        return null;
      end $$;

      create trigger unindex_records after delete on steward.records referencing old table as removed
      for each statement execute function steward.unindex_records();

      -- What each plugin keeps, so that its quota is one row to read.
      create table steward.record_usage (
        plugin text primary key,
        records integer not null,
        bytes bigint not null
      );

      create function steward.tally_records() returns trigger language plpgsql as $$
      begin
        if tg_op <> 'DELETE' then
          insert into steward.record_usage as usage
          select plugin, count(*), sum(octet_length(json)) from added group by plugin
          on conflict (plugin) do update
          set records = usage.records + excluded.records, bytes = usage.bytes + excluded.bytes;
        end if;
        if tg_op <> 'INSERT' then
          update steward.record_usage usage
          set records = usage.records - gone.records, bytes = usage.bytes - gone.bytes
          from (select plugin, count(*) records, sum(octet_length(json)) bytes from removed group by plugin) gone
          where usage.plugin = gone.plugin;
        end if;
        return null;
      end $$;

      create trigger tally_inserts after insert on steward.records referencing new table as added
      for each statement execute function steward.tally_records();
      create trigger tally_updates after update on steward.records referencing new table as added old table as removed
      for each statement execute function steward.tally_records();
      create trigger tally_deletes after delete on steward.records referencing old table as removed
      for each statement execute function steward.tally_records();
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      drop table steward.record_usage, steward.record_terms, steward.records;
      drop function steward.index_record, steward.unindex_records, steward.tally_records;
      drop sequence steward.record_revisions;
    `);
  }
}
