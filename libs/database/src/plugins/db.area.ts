import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { type HostCall, parseInput, Refusal } from '#libs/kernel';
import type { DbArea, DbResult, DbTransaction } from '#libs/plugin-sdk';
import { READ_MS, STATEMENT_MS, TRANSACTION_MS } from './limits.js';
import { asSchemaOwner, type PluginWithSchema, type SchemaOwner } from './schema-owner.js';
import type { Session, Statement } from './session.js';
import { PluginSessions } from './sessions.service.js';
import { inTransaction, searchPathOf } from './transaction.js';

const MAX_SQL_LENGTH = 1_000_000;
/** As many as Postgres's protocol can number. */
const MAX_PARAMS = 65_535;

const statementSchema = z.object({
  sql: z
    .string()
    .max(MAX_SQL_LENGTH)
    .refine((sql) => !sql.includes('\0'), 'cannot hold a NUL character'),
  params: z.array(z.unknown()).max(MAX_PARAMS).nullish(),
});

/** The host's way into a transaction that a plugin has open. */
export interface JoinedTransaction {
  /** Calls that function of `steward_gate`. What it writes commits or vanishes with the plugin's own rows. */
  askGate<Answer>(routine: string, request: object): Promise<Answer>;
  afterCommit(effect: () => void): void;
}

interface OpenTransaction {
  plugin: string;
  session: Session;
  effects: (() => void)[];
}

@Injectable()
export class DbAreaProvider {
  private readonly open = new Map<unknown, OpenTransaction>();

  constructor(private readonly sessions: PluginSessions) {}

  viewFor(plugin: PluginWithSchema, { signal, isReadOnly }: HostCall): DbArea {
    return {
      query: async <Row>(sql: string, params?: readonly unknown[]) => {
        const owner = asSchemaOwner(plugin);
        const statement = statementOf(sql, params);
        if (isReadOnly) return this.sessions.read<Row>(owner, signal, statement, { limitMs: READ_MS });
        return this.sessions.lend(owner, signal, (session) => session.run<Row>(statement, STATEMENT_MS));
      },
      transaction: async (work) => {
        const owner = asSchemaOwner(plugin);
        if (typeof work !== 'function') throw new Refusal('invalid', 'db.transaction takes a function.');
        return isReadOnly ? work(this.readerOf(owner, signal)) : this.transact(owner, signal, work);
      },
    };
  }

  /** Refuses anything but a handle that `db.transaction` gave this plugin, and that is still open. */
  join(plugin: string, handle: unknown): JoinedTransaction {
    const found = this.open.get(handle);
    if (found?.plugin !== plugin) {
      throw new Refusal('invalid', '`within` must be the handle of a db.transaction that is still open.');
    }
    return {
      askGate: async (routine, request) => this.sessionOf(handle).askGate(routine, request, STATEMENT_MS),
      afterCommit: (effect) => void found.effects.push(effect),
    };
  }

  private async transact<T>(
    { name, schema }: SchemaOwner,
    signal: AbortSignal | undefined,
    work: (tx: DbTransaction) => Promise<T>,
  ): Promise<T> {
    const effects: (() => void)[] = [];
    const handle: DbTransaction = {
      query: async (sql, params) => this.sessionOf(handle).run(statementOf(sql, params), STATEMENT_MS),
    };
    const withHandle = async (session: Session): Promise<T> => {
      this.open.set(handle, { plugin: name, session, effects });
      try {
        return await work(handle);
      } finally {
        this.open.delete(handle);
      }
    };
    try {
      const result = await this.sessions.lend({ name, schema }, signal, (session) =>
        inTransaction(session, { schema, limitMs: TRANSACTION_MS }, () => withHandle(session)),
      );
      for (const effect of effects) effect();
      return result;
    } finally {
      // Work that was cut off may never settle.
      this.open.delete(handle);
    }
  }

  /** One open transaction could be committed and followed by a write, so each statement gets its own. */
  private readerOf(owner: SchemaOwner, signal: AbortSignal | undefined): DbTransaction {
    return {
      query: async <Row>(sql: string, params?: readonly unknown[]): Promise<DbResult<Row>> =>
        this.sessions.read(owner, signal, statementOf(sql, params), {
          setUp: searchPathOf(owner.schema),
          limitMs: READ_MS,
        }),
    };
  }

  private sessionOf(handle: unknown): Session {
    const found = this.open.get(handle);
    if (!found) throw new Refusal('conflict', 'That transaction has ended.');
    return found.session;
  }
}

function statementOf(sql: unknown, params: unknown): Statement {
  const parsed = parseInput('The statement', statementSchema, { sql, params });
  return { text: parsed.sql, values: parsed.params ?? undefined };
}
