import { Injectable } from '@nestjs/common';
import {
  DataSource,
  type EntityTarget,
  type FindOptionsOrder,
  type FindOptionsSelect,
  type FindOptionsWhere,
} from 'typeorm';
import { Logger, messageOf } from '#libs/kernel';
import { type Transaction, Transactions } from './transactions.service.js';

const UNLESS_TAKEN = { mode: 'pessimistic_write', onLocked: 'skip_locked' } as const;

/** How a tick takes its work. Servers that tick at once skip each other's rows. */
@Injectable()
export class DueRows {
  constructor(
    private readonly dataSource: DataSource,
    private readonly transactions: Transactions,
    private readonly logger: Logger,
  ) {}

  /**
   * `work` must take the row out of `where`. Each row has a transaction of its own, so one that throws stays due and
   * holds up no other. Returns how many were done.
   */
  async claimEach<Row extends { id: string }>(
    entity: EntityTarget<Row>,
    { where, order }: { where: FindOptionsWhere<Row>; order?: FindOptionsOrder<Row> },
    work: (tx: Transaction, row: Row) => Promise<unknown>,
  ): Promise<number> {
    const rows = this.dataSource.getRepository(entity);
    const due = await rows.find({ select: { id: true } as FindOptionsSelect<Row>, where, order });
    const failures: { id: string; problem: string }[] = [];
    let done = 0;
    for (const { id } of due) {
      try {
        if (await this.claim(entity, { ...where, id }, work)) done++;
      } catch (error) {
        failures.push({ id, problem: messageOf(error) });
      }
    }
    if (failures.length > 0) {
      const facts = { table: rows.metadata.tableName, count: failures.length, first: failures[0] };
      this.logger.warn('Due rows were left for the next tick', facts);
    }
    return done;
  }

  private claim<Row extends { id: string }>(
    entity: EntityTarget<Row>,
    where: FindOptionsWhere<Row>,
    work: (tx: Transaction, row: Row) => Promise<unknown>,
  ): Promise<boolean> {
    return this.transactions.run(async (tx) => {
      const row = await tx.manager.findOne(entity, { where, lock: UNLESS_TAKEN });
      if (row) await work(tx, row);
      return row !== null;
    });
  }
}
