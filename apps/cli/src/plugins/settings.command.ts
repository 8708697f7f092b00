import { Option, SubCommand } from 'nest-commander';
import { askSecret, canAsk } from '../accounts/questions.js';
import type { HookSettingDto } from '../api/dtos.js';
import { route } from '../api/route.js';
import { ApiCommand } from '../commands/base.js';
import { type Columns, table } from '../terminal/layout.js';
import { readStandardInput } from '../terminal/standard-input.js';

const COLUMNS: Columns<HookSettingDto> = {
  setting: ({ key }) => key,
  value: ({ type, value, isSet }) => {
    if (type === 'password') return isSet ? '(hidden)' : '';
    return value === null ? '' : JSON.stringify(value);
  },
  set: ({ isSet }) => (isSet ? 'by you' : ''),
  takes: ({ type, options }) => (options.length > 0 ? options.join(', ') : type),
  about: ({ label, description }) => description || label,
};

@SubCommand({
  name: 'settings',
  arguments: '<name> [key=value...]',
  description: "Show or change a hook plugin's settings",
})
export class PluginSettings extends ApiCommand {
  async run(
    [name, ...pairs]: [string, ...string[]],
    options: { unset?: string[]; secret?: string },
  ): Promise<void> {
    const { unset = [], secret } = options;
    const path = route`/api/plugins/${name}/settings`;
    let settings = await this.api.get<HookSettingDto[]>(path);
    const changes = [
      ...unset.map((key) => [key, null]),
      ...pairs.map((pair) => this.changeOf(pair, settings)),
    ];
    if (secret !== undefined) changes.push([secret, await this.readSecret(secret, settings)]);
    if (changes.length > 0) settings = await this.api.patch(path, { values: Object.fromEntries(changes) });
    this.output.result(settings, table(settings, COLUMNS, `${name} has no settings.`));
  }

  @Option({ flags: '--unset <key>', description: 'Let a setting take its default again. Can be repeated' })
  unset(key: string, earlier: string[] = []): string[] {
    return [...earlier, key];
  }

  @Option({ flags: '--secret <key>', description: 'Set a password, from a prompt or standard input' })
  secret(key: string): string {
    return key;
  }

  private changeOf(pair: string, settings: HookSettingDto[]): [string, unknown] {
    const at = pair.indexOf('=');
    if (at < 1) this.command.error(`write ${pair} as key=value`);
    const key = pair.slice(0, at);
    const type = settings.find((setting) => setting.key === key)?.type;
    if (type === 'password')
      this.command.error(`a password would stay in your shell's history. Use --secret ${key}`);
    return [key, valueOf(pair.slice(at + 1), type)];
  }

  private async readSecret(key: string, settings: HookSettingDto[]): Promise<string> {
    const setting = settings.find((one) => one.key === key && one.type === 'password');
    if (!setting) this.command.error(`the plugin has no password called ${key}`);
    const value = await (canAsk() ? askSecret(key) : readStandardInput());
    if (!value) this.command.error(`no password was given. To remove it, use --unset ${key}`);
    return value;
  }
}

/** What does not fit the type is sent as it was typed, for the server to refuse by name. */
function valueOf(text: string, type: HookSettingDto['type'] | undefined): unknown {
  const isList = type === 'string_list' || type === 'multi_select';
  if (isList && !text.startsWith('[')) return text.split(',').flatMap((item) => item.trim() || []);
  if (!isList && type !== 'integer' && type !== 'boolean') return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
