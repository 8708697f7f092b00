import { Option, SubCommand } from 'nest-commander';
import type { PluginDto, UninstallDto, UninstallPlanDto } from '../api/dtos.js';
import { route } from '../api/route.js';
import { ApiCommand } from '../commands/base.js';
import { Failure } from '../failure.js';
import { count, indent, paragraphs } from '../terminal/layout.js';
import { section } from './plugin.view.js';

type Options = UninstallDto & { yes?: boolean };

abstract class RemovingCommand extends ApiCommand {
  @Option({ flags: '-y, --yes', description: 'Carry out the plan' })
  yes(): boolean {
    return true;
  }

  @Option({ flags: '--detach-agents', description: "Take its tools out of the agents' grants" })
  detachAgents(): boolean {
    return true;
  }

  /** `commandOf` gives the words that would carry out the plan. */
  protected async remove(
    name: string,
    { yes, ...options }: Options,
    commandOf: (plan: UninstallPlanDto) => string,
  ): Promise<void> {
    const path = route`/api/plugins/${name}/uninstall`;
    const plan = await this.api.get<UninstallPlanDto>(path);
    const { purge = false } = options;
    if (!this.output.isJson) this.output.line(`${planText(plan, purge)}\n`);
    if (!yes) {
      const command = commandOf(plan) + (plan.agents.length > 0 ? ' --detach-agents' : '');
      const next = paragraphs('Nothing was changed. To go ahead, run:', indent(command));
      return this.output.result({ status: 'planned', purge, ...plan }, next);
    }
    const done = await this.api.post<UninstallPlanDto>(path, options);
    const data = purge ? 'Its data is destroyed.' : 'Its data is kept, and installing it again finds it.';
    this.output.result({ status: 'uninstalled', purge, ...done }, `${name} is uninstalled. ${data}`);
  }
}

@SubCommand({
  name: 'uninstall',
  arguments: '<name>',
  description: 'Show what removing a plugin does, or do it',
})
export class UninstallPlugin extends RemovingCommand {
  run([name]: [string], options: Options): Promise<void> {
    return this.remove(name, options, ({ isInstalled }) => {
      const purging = options.purge || !isInstalled ? ` --purge --confirm ${name}` : '';
      return `steward plugins uninstall ${name} --yes${purging}`;
    });
  }

  @Option({
    flags: '--purge',
    description: 'Destroy its tables, its records, its settings and its folder too',
  })
  purge(): boolean {
    return true;
  }

  @Option({ flags: '--confirm <name>', description: "The plugin's name, which --purge needs" })
  confirm(name: string): string {
    return name;
  }
}

@SubCommand({
  name: 'delete',
  arguments: '<name>',
  description: 'Remove a hook plugin for good, with its data and its settings',
})
export class DeletePlugin extends RemovingCommand {
  async run([name]: [string], options: Options): Promise<void> {
    const { format } = await this.api.get<PluginDto>(route`/api/plugins/${name}`);
    if (format !== 'hooks') {
      throw new Failure('refused', `${name} is not a hook plugin. Use: steward plugins uninstall ${name}`);
    }
    const purging = { ...options, purge: true, confirm: name };
    await this.remove(name, purging, () => `steward plugins delete ${name} --yes`);
  }
}

function planText(plan: UninstallPlanDto, purge: boolean): string {
  const {
    name,
    isInstalled,
    schema,
    tables,
    records,
    agents,
    dependents,
    approvals,
    permissions,
    missions,
    findings,
  } = plan;
  const removed = [
    'its code',
    'its allowed addresses, and its bindings to secrets and accounts',
    `requests for its tools that wait for approval: ${approvals}`,
    `standing permissions: ${permissions}`,
    `its watchers, whose open findings are resolved: ${findings}`,
  ];
  const rows = tables?.map((table) => `table ${schema}.${table.name}, rows: ${count(table.rows)}`);
  return paragraphs(
    isInstalled ? section(`Uninstalling ${name} removes:`, removed) : `${name} is not installed.`,
    section(purge ? 'IT DESTROYS, FOR GOOD:' : 'It keeps:', [
      ...(schema ? [`the schema ${schema}`] : []),
      ...(rows ?? ['its tables, whose rows could not be counted']),
      ...(records > 0 ? [`its collections, records: ${count(records)}`] : []),
      'its folder of files, its settings, its proposals, and the secrets that it stored for itself',
    ]),
    section(
      'Agents that are granted its tools or skills:',
      agents.map(({ id, entries }) => `${id}: ${entries.join(', ')}`),
    ),
    missions > 0 && `Missions that it suggested, which are switched off and kept: ${missions}`,
    section('Plugins that stop until it is back:', dependents),
  );
}
