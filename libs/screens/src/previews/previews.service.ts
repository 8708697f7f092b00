import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { clip, Config, Logger, messageOf, Refusal } from '#libs/kernel';
import { type AssetCheck, checkAssets } from './asset-check.js';
import { Passes } from './passes.service.js';
import { PreviewGate, TICKET_PARAM } from './preview-gate.service.js';
import { prefixOf, type Preview } from './preview-path.js';
import { PreviewPorts } from './preview-ports.service.js';

const PORTS_TRIED = 5;
const LOOPBACK = ['127.0.0.1', 'localhost'];

/** The second origin, on which the owner's browser meets code that an agent wrote. */
@Injectable()
export class Previews implements OnApplicationShutdown {
  private listening: Promise<Server | undefined> | undefined;
  private readonly sockets = new Set<Socket>();

  constructor(
    private readonly gate: PreviewGate,
    private readonly passes: Passes,
    private readonly ports: PreviewPorts,
    private readonly config: Config,
    private readonly logger: Logger,
  ) {}

  get port(): number | undefined {
    return this.ports.own;
  }

  /** Called for each plugin that offers previews, so that no port is taken before one does. It never rejects. */
  async open(): Promise<void> {
    await (this.listening ??= this.listen());
  }

  async linkTo(preview: Preview, dashboardHost: string): Promise<string> {
    if (!this.port || !(await this.ports.of(preview)))
      throw new Refusal('not-found', `Nothing is serving ${clip(prefixOf(preview), 200)}/.`);
    const prefix = prefixOf(preview);
    return `${this.originFor(dashboardHost)}${prefix}/?${TICKET_PARAM}=${this.passes.newTicket(prefix)}`;
  }

  async check(preview: Preview): Promise<AssetCheck> {
    return checkAssets(await this.ports.of(preview), prefixOf(preview));
  }

  async onApplicationShutdown(): Promise<void> {
    (await this.listening)?.close();
    for (const socket of this.sockets) socket.destroy();
  }

  /** A frame keeps its cookie only on the dashboard's own site, so `localhost` is answered with `localhost`. */
  private originFor(dashboardHost: string): string {
    if (LOOPBACK.includes(dashboardHost)) return `http://${dashboardHost}:${this.port}`;
    return this.config.previewUrl?.origin ?? `http://127.0.0.1:${this.port}`;
  }

  private async listen(): Promise<Server | undefined> {
    const { previewServer } = await import('./preview-server.js');
    const server = previewServer(this.gate, () => this.dashboards());
    server.on('connection', (socket) => {
      this.sockets.add(socket);
      socket.on('close', () => this.sockets.delete(socket));
    });
    for (const port of this.candidates()) {
      try {
        await once(server.listen(port, '127.0.0.1'), 'listening');
        this.ports.own = (server.address() as AddressInfo).port;
        return server;
      } catch (error) {
        this.logger.warn('Previews cannot be served on a port', { port, problem: messageOf(error) });
      }
    }
    return undefined;
  }

  private candidates(): number[] {
    const { port, previewPort } = this.config;
    if (previewPort !== undefined) return [previewPort];
    return port === 0 ? [0] : Array.from({ length: PORTS_TRIED }, (_, index) => port + 1 + index);
  }

  private dashboards(): string[] {
    const local = LOOPBACK.map((host) => `http://${host}:${this.ports.dashboard}`);
    return this.config.publicUrl ? [...local, this.config.publicUrl.origin] : local;
  }
}
