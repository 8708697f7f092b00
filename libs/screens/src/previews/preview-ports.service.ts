import type { AddressInfo } from 'node:net';
import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { DataSource } from 'typeorm';
import { z } from 'zod';
import { Logger, messageOf } from '#libs/kernel';
import { readFrom, ScreenRegistry } from '../screen-registry.service.js';
import { type Preview, PREVIEW_NAME } from './preview-path.js';

const LIMIT_MS = 5_000;
const POSTGRES_PORT = 5432;

const resolved = z.object({ port: z.int().min(1024).max(65_535) }).nullish();

/** Which loopback port a preview is on, by its plugin's word, unless that port is Steward's own. */
@Injectable()
export class PreviewPorts {
  /** That of the second listener, while there is one. */
  own: number | undefined;

  constructor(
    private readonly registry: ScreenRegistry,
    private readonly adapter: HttpAdapterHost,
    private readonly dataSource: DataSource,
    private readonly logger: Logger,
  ) {}

  get dashboard(): number | undefined {
    const address: AddressInfo | null = this.adapter.httpAdapter.getHttpServer().address();
    return address?.port;
  }

  async of({ plugin, name }: Preview): Promise<number | undefined> {
    const screens = this.registry.get(plugin);
    if (!screens?.hasPreviews || !PREVIEW_NAME.test(name)) return undefined;
    try {
      const port = resolved.parse(await readFrom(screens, 'preview.resolve', [name], LIMIT_MS))?.port;
      if (port && this.refused().includes(port)) throw new Error(`Port ${port} is Steward's or Postgres's.`);
      return port;
    } catch (error) {
      this.logger.warn('A preview was not served', { plugin, name, problem: messageOf(error) });
      return undefined;
    }
  }

  private refused(): (number | undefined)[] {
    const { options } = this.dataSource;
    const database = 'url' in options ? URL.parse(options.url ?? '')?.port : undefined;
    return [this.own, this.dashboard, POSTGRES_PORT, Number(database)];
  }
}
