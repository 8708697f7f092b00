import { Injectable } from '@nestjs/common';
import pg from 'pg';
import { DataSource } from 'typeorm';
import { Logger } from '#libs/kernel';

/** Apart from the host's pool, so that a server whose requests are stuck still shows itself alive. */
@Injectable()
export class QueueConnections extends pg.Pool {
  constructor(dataSource: DataSource, logger: Logger) {
    super({ connectionString: (dataSource.options as { url: string }).url, max: 3 });
    const report = (error: Error): void =>
      logger.warn('The queue lost a connection', { reason: error.message });
    this.on('error', report);
    this.on('connect', (client) => client.on('error', report));
  }
}
