import { Injectable } from '@nestjs/common';
import pg from 'pg';
import { DataSource } from 'typeorm';
import { messageOf, Refusal } from '#libs/kernel';
import { MIGRATION_MS } from './limits.js';
import { listMigrations, readMigration } from './migration-files.js';
import { PluginRoles } from './roles.service.js';
import { asSchemaOwner, type PluginWithSchema, type SchemaOwner } from './schema-owner.js';
import { PluginSessions } from './sessions.service.js';
import { inTransaction } from './transaction.js';

/** Migrations use these without asking for them. */
const USUAL_EXTENSIONS = ['pgcrypto', 'pg_trgm', 'unaccent'];

export interface PluginTable {
  name: string;
  rows: number;
}

/** The life of a plugin's schema: migrated, counted and dropped. */
@Injectable()
export class PluginSchemas {
  constructor(
    private readonly dataSource: DataSource,
    private readonly roles: PluginRoles,
    private readonly sessions: PluginSessions,
  ) {}

  /** Returns the files that it applied. With none pending, it opens no connection of the plugin's. */
  async migrate(plugin: PluginWithSchema, folder: string | null): Promise<string[]> {
    if (plugin.schema === null && folder === null) return [];
    const owner = asSchemaOwner(plugin);
    const filenames = folder === null ? [] : await listMigrations(folder);
    const done = await this.appliedTo(owner);
    if (done.size === 0) await this.roles.checkClaim(owner);
    const pending = filenames.filter((filename) => !done.has(filename));
    if (folder === null || pending.length === 0) return [];

    await this.roles.loginFor(owner);
    const applied: string[] = [];
    for (const filename of pending) {
      const isNew = await this.apply(owner, folder, filename).catch((error: unknown) => {
        const reason = messageOf(error).replace(/\.$/, '');
        throw new Refusal('invalid', `The migration ${filename} of ${owner.name} failed: ${reason}.`);
      });
      if (isNew) applied.push(filename);
    }
    return applied;
  }

  /** Counted as the plugin's role, because a table can run its owner's code on whoever reads it. */
  async tables({ name, schema }: PluginWithSchema): Promise<PluginTable[]> {
    const held: unknown[] = await this.dataSource.query(
      'select from steward.plugin_schemas where schema = $1 and plugin = $2',
      [schema, name],
    );
    if (schema === null || held.length === 0) return [];
    const owner = { name, schema };
    const { rows: found } = await this.sessions.read<{ relname: string }>(owner, undefined, {
      text: `select relname from pg_class
             where relnamespace = $1::regnamespace and relkind in ('r', 'p') and not relispartition
             order by relname`,
      values: [pg.escapeIdentifier(schema)],
    });
    const tables: PluginTable[] = [];
    for (const { relname } of found) {
      const text = `select count(*) from ${pg.escapeIdentifier(schema)}.${pg.escapeIdentifier(relname)}`;
      const { rows } = await this.sessions.read<{ count: string }>(owner, undefined, { text });
      tables.push({ name: relname, rows: Number(rows[0]?.count) });
    }
    return tables;
  }

  /** Drops all that the plugin has in the database, with its role. A schema that is another's is not touched. */
  async drop({ name }: PluginWithSchema): Promise<void> {
    await this.disconnect(name);
    await this.roles.remove(name);
  }

  /** Closes the plugin's connections, those in use included. Its next query opens another. */
  disconnect(name: string): Promise<void> {
    return this.sessions.disconnect(name);
  }

  private async appliedTo({ name, schema }: SchemaOwner): Promise<Set<string>> {
    const rows: { filename: string }[] = await this.dataSource.query(
      `select filename from steward.plugin_migrations join steward.plugin_schemas using (schema)
       where schema = $1 and plugin = $2`,
      [schema, name],
    );
    return new Set(rows.map(({ filename }) => filename));
  }

  /** The record commits with the file. A second server waits on that record, and then finds it there. */
  private async apply(owner: SchemaOwner, folder: string, filename: string): Promise<boolean> {
    const { schema } = owner;
    const { sql, extensions } = await readMigration(folder, filename, schema);
    await this.roles.addExtensions([...USUAL_EXTENSIONS, ...extensions]);
    return this.sessions.lend(owner, undefined, (session) =>
      inTransaction(session, { schema, limitMs: MIGRATION_MS }, async () => {
        const isNew = await session.askGate<boolean>('record_migration', { schema, filename }, MIGRATION_MS);
        if (isNew) await session.run({ text: sql }, MIGRATION_MS);
        return isNew;
      }),
    );
  }
}
