import {
  type DynamicModule,
  Inject,
  Module,
  type OnApplicationShutdown,
  type OnModuleInit,
  Optional,
  type Type,
} from '@nestjs/common';
import { MemoryAreaProvider, MemoryModule } from '#libs/memory';
import type { PluginSource } from '#libs/plugin-runtime';
import type { PluginUse } from '#libs/plugin-sdk';
import { Activator } from './activator.service.js';
import { HostAssembler } from './host-assembler.service.js';
import { PluginHostModule } from './plugin-host.module.js';

const SOURCE = Symbol('plugin source');

const MODULE_FOR: Record<PluginUse, Type> = { memory: MemoryModule };

/** One plugin. An area that it did not declare is not imported, so there is nothing to inject. */
@Module({})
class PluginModule implements OnModuleInit, OnApplicationShutdown {
  private activation: Disposable | undefined;

  constructor(
    @Inject(SOURCE) private readonly source: PluginSource,
    private readonly activator: Activator,
    private readonly assembler: HostAssembler,
    @Optional() private readonly memory?: MemoryAreaProvider,
  ) {}

  async onModuleInit(): Promise<void> {
    this.activation = await this.activator.activate(this.source, (call) => ({
      ...this.assembler.hostFor(this.source, call),
      memory: this.memory?.viewFor(call),
    }));
  }

  onApplicationShutdown(): void {
    this.activation?.[Symbol.dispose]();
  }
}

export function pluginModule(source: PluginSource): DynamicModule {
  return {
    module: PluginModule,
    imports: [PluginHostModule, ...source.uses.map((use) => MODULE_FOR[use])],
    providers: [{ provide: SOURCE, useValue: source }],
  };
}
