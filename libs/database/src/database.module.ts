import { type DynamicModule, Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import pg from 'pg';
import { SnakeCaseStrategy } from './snake-case.strategy.js';
import { Transactions } from './transactions.service.js';

const POOL_SIZE = 8;

/** Libraries import it for `Transactions`. The composition root calls `connect` once. */
@Module({ providers: [Transactions], exports: [Transactions] })
export class DatabaseModule {
  static connect(url: string): DynamicModule {
    return TypeOrmModule.forRoot({
      type: 'postgres',
      driver: pg,
      url,
      schema: 'steward',
      poolSize: POOL_SIZE,
      namingStrategy: new SnakeCaseStrategy(),
      autoLoadEntities: true,
      installExtensions: false,
      retryAttempts: 0,
    });
  }
}
