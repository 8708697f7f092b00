import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';

export interface Transaction {
  readonly manager: EntityManager;
  /** For news of a change, which must not be heard before the change can be read. */
  afterCommit(effect: () => void): void;
}

@Injectable()
export class Transactions {
  constructor(private readonly dataSource: DataSource) {}

  async run<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    const effects: (() => void)[] = [];
    const afterCommit = (effect: () => void): void => void effects.push(effect);
    const result = await this.dataSource.transaction((manager) => work({ manager, afterCommit }));
    for (const effect of effects) effect();
    return result;
  }
}
