import { Option, SubCommand } from 'nest-commander';
import type { ToolSettingsDto } from '../api/dtos.js';
import { route } from '../api/route.js';
import { type Columns, table } from '../terminal/layout.js';
import { ApiCommand } from './base.js';

interface Options {
  unset?: string[];
  clear?: boolean;
}

type Row = ToolSettingsDto & { key: string };

const COLUMNS: Columns<Row> = {
  plugin: ({ plugin }) => plugin,
  setting: ({ key }) => key,
  value: ({ key, values, inherited }) => JSON.stringify({ ...inherited, ...values }[key]),
  set: ({ key, values }) => (Object.hasOwn(values, key) ? 'here' : ''),
  about: ({ key, schema }) => propertiesOf(schema)[key]?.description,
};

function propertiesOf(
  schema: ToolSettingsDto['schema'],
): Record<string, { description?: string } | undefined> {
  return Object(schema?.properties);
}

function rowsOf(settings: ToolSettingsDto): Row[] {
  const keys = Object.keys({ ...propertiesOf(settings.schema), ...settings.inherited, ...settings.values });
  return keys.map((key) => ({ ...settings, key }));
}

/** Where the schema wants a string, `007` and `true` stay text. Elsewhere a value is JSON if it can be. */
function valueOf(text: string, property: unknown): unknown {
  const { type, anyOf = [] } = Object(property);
  const types: unknown[] = [type, ...anyOf.map((choice: unknown) => Object(choice).type)].flat();
  if (text === 'null' && types.includes('null')) return null;
  if (
    types.includes('string') &&
    types.every((one) => one === undefined || one === 'string' || one === 'null')
  ) {
    return text;
  }
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

abstract class SettingsCommand extends ApiCommand {
  @Option({ flags: '--unset <key>', description: 'Let a setting take its default again. Can be repeated' })
  unset(key: string, earlier: string[] = []): string[] {
    return [...earlier, key];
  }

  @Option({ flags: '--clear', description: "First remove all of the plugin's settings" })
  clear(): boolean {
    return true;
  }

  protected async showOrChange(path: string, [plugin, ...pairs]: string[], options: Options): Promise<void> {
    const isChange = pairs.length > 0 || options.unset !== undefined || options.clear === true;
    if (plugin?.includes('=') || (isChange && plugin === undefined))
      this.command.error('name the plugin first');
    const malformed = pairs.find((pair) => pair.indexOf('=') < 1);
    if (malformed !== undefined) this.command.error(`write ${malformed} as key=value`);

    let all = await this.api.get<ToolSettingsDto[]>(path);
    if (plugin !== undefined && isChange) {
      const values = changed(
        all.find((one) => one.plugin === plugin),
        pairs,
        options,
      );
      all = await this.api.put<ToolSettingsDto[]>(path + route`/${plugin}`, { values });
    }
    const shown = all.filter((one) => plugin === undefined || one.plugin === plugin);
    this.output.result(shown, table(shown.flatMap(rowsOf), COLUMNS, 'There are no such settings.'));
  }
}

function changed(current: ToolSettingsDto | undefined, pairs: string[], { unset, clear }: Options): object {
  const values = new Map<string, unknown>(clear ? [] : Object.entries(current?.values ?? {}));
  for (const key of unset ?? []) values.delete(key);
  for (const pair of pairs) {
    const key = pair.slice(0, pair.indexOf('='));
    values.set(key, valueOf(pair.slice(key.length + 1), propertiesOf(current?.schema ?? null)[key]));
  }
  return Object.fromEntries(values);
}

@SubCommand({
  name: 'settings',
  arguments: '<id> [plugin] [key=value...]',
  description: "Show or change an agent's settings for its plugins",
})
export class AgentSettings extends SettingsCommand {
  run([id, ...rest]: [string, ...string[]], options: Options): Promise<void> {
    return this.showOrChange(route`/api/agents/${id}/tool-settings`, rest, options);
  }
}

@SubCommand({
  name: 'defaults',
  arguments: '[plugin] [key=value...]',
  description: "Show or change plugins' settings for all agents",
})
export class AgentDefaults extends SettingsCommand {
  run(args: string[], options: Options): Promise<void> {
    return this.showOrChange('/api/tool-settings', args, options);
  }
}
