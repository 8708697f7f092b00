import type { MigrationInterface, QueryRunner } from 'typeorm';

export class LibraryAndPlaces1798000008010 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Until now every file was an image sent in a chat.
      alter table steward.files
        add kind text not null default 'image' check (kind in ('image', 'audio', 'document', 'other')),
        add filename text,
        add caption text,
        add conversation_id uuid references steward.conversations on delete set null,
        add plugin text,
        add surface text,
        add chat_id text,
        add message_id text,
        add series text,
        add version integer,
        add words tsvector not null default '';
      create index on steward.files (sha256);
      create index on steward.files (conversation_id);
      create index on steward.files (plugin, id);
      create index on steward.files using gin (words);

      create table steward.files_lock ();

      create table steward.handed_files (
        conversation_id uuid not null references steward.conversations on delete cascade,
        file_id uuid not null references steward.files on delete cascade,
        primary key (conversation_id, file_id)
      );
      create index on steward.handed_files (file_id);

      insert into steward.handed_files
      select distinct conversation_id, id
      from (select conversation_id, unnest(image_ids) as id from steward.runs) as sent
      where id in (select id from steward.files);

      update steward.files set conversation_id = (
        select conversation_id from steward.handed_files where file_id = files.id order by 1 limit 1
      );

      create table steward.plugin_assets (
        plugin text not null,
        key text not null,
        small bytea not null,
        large bytea not null,
        bytes integer not null,
        updated_at timestamptz not null,
        primary key (plugin, key)
      );

      alter table steward.profile
        add time_format text check (time_format in ('12h', '24h')),
        add date_format text check (date_format in ('short', 'long', 'iso'));

      create table steward.places (
        id text primary key,
        position integer generated always as identity,
        label text not null,
        address text,
        name text,
        latitude double precision not null,
        longitude double precision not null,
        timezone text
      );
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      drop table steward.places, steward.plugin_assets, steward.handed_files, steward.files_lock;
      alter table steward.profile drop time_format, drop date_format;
      alter table steward.files
        drop kind, drop filename, drop caption, drop conversation_id, drop plugin, drop surface, drop chat_id,
        drop message_id, drop series, drop version, drop words;
    `);
  }
}
