import { Injectable } from '@nestjs/common';
import { Logger, messageOf } from '#libs/kernel';
import type { HostFactory, PluginSource } from '#libs/plugin-runtime';
import { CarryOverLines } from '#libs/runs';
import { ToolRegistry } from '#libs/tools';
import { LoadReport } from './load-report.service.js';

@Injectable()
export class Activator {
  /** The host's own family is among them from the start. */
  private readonly takenNames = new Set(['platform']);

  constructor(
    private readonly registry: ToolRegistry,
    private readonly carryOverLines: CarryOverLines,
    private readonly report: LoadReport,
    private readonly logger: Logger,
  ) {}

  /** Never rejects, since that would abort the boot: a failure goes in the report. Disposing undoes it all. */
  async activate(source: PluginSource, hostFor: HostFactory): Promise<Disposable> {
    const { name, version, description, format, isolation } = source;
    const identity = { name, version, description, format, isolation };
    try {
      using undo = new DisposableStack();
      if (this.takenNames.has(name)) throw new Error(`The name ${name} is taken.`);
      this.takenNames.add(name);
      undo.defer(() => this.takenNames.delete(name));

      const { tools, carryOver } = await source.load(hostFor);
      undo.defer(this.registry.register(tools));
      if (carryOver) undo.defer(this.carryOverLines.register(name, carryOver));
      undo.defer(
        this.report.add({ ...identity, state: 'ok', problem: null, tools: tools.map((tool) => tool.name) }),
      );
      return undo.move();
    } catch (error) {
      const problem = messageOf(error);
      this.logger.error('A plugin did not load', { plugin: name, problem });
      return { [Symbol.dispose]: this.report.add({ ...identity, state: 'failed', problem, tools: [] }) };
    }
  }
}
