import { Module, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { Gateways, HooksModule } from '#libs/hooks';
import { TickerModule } from '../background/ticker.module.js';
import { HookCredentials } from './hook-credentials.service.js';
import { HooksTicks } from './hooks.ticks.js';
import { LogsController } from './logs.controller.js';
import { ModesController } from './modes.controller.js';
import { PluginApiController } from './plugin-api.controller.js';
import { SuiteController } from './suite.controller.js';

@Module({
  imports: [HooksModule, TickerModule],
  controllers: [PluginApiController, LogsController, ModesController, SuiteController],
  providers: [HookCredentials, HooksTicks],
})
export class HooksApiModule implements OnModuleInit {
  constructor(
    private readonly gateways: Gateways,
    private readonly http: HttpAdapterHost,
  ) {}

  onModuleInit(): void {
    this.gateways.serveRoutesWith(this.http.httpAdapter.getInstance());
  }
}
