import { Injectable } from '@nestjs/common';
import { DataSource, type EntityTarget, type FindManyOptions, type ObjectLiteral } from 'typeorm';
import { type Transaction, Transactions } from './transactions.service.js';

const BATCH = 50;

/** How a tick takes its work. Servers that tick at once skip each other's rows. */
@Injectable()
export class DueRows {
  constructor(
    private readonly dataSource: DataSource,
    private readonly transactions: Transactions,
  ) {}

  /** `work` must take the row out of `where`. Returns how many it was given. An idle tick opens no transaction. */
  async claimEach<Row extends ObjectLiteral>(
    entity: EntityTarget<Row>,
    due: Pick<FindManyOptions<Row>, 'where' | 'order'>,
    work: (tx: Transaction, row: Row) => Promise<unknown>,
  ): Promise<number> {
    if (!(await this.dataSource.getRepository(entity).exists({ where: due.where }))) return 0;
    const lock = { mode: 'pessimistic_write', onLocked: 'skip_locked' } as const;
    let total = 0;
    for (;;) {
      const count = await this.transactions.run(async (tx) => {
        const rows = await tx.manager.getRepository(entity).find({ ...due, take: BATCH, lock });
        for (const row of rows) await work(tx, row);
        return rows.length;
      });
      total += count;
      if (count < BATCH) return total;
    }
  }
}
