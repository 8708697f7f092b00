import { Option, SubCommand } from 'nest-commander';
import type { AccountDto, AddAccountDto, EndpointDto, ModelNamesDto, PresetDto } from '../api/dtos.js';
import { readStandardInput } from '../terminal/standard-input.js';
import { type AccountOptions, AccountOptionsCommand } from './account-options.js';
import { askChoice, askSecret, askText, canAsk } from './questions.js';

interface Options extends AccountOptions {
  name?: string;
  default?: true;
  keyStdin?: true;
}

@SubCommand({
  name: 'add',
  arguments: '[preset]',
  description:
    'Add an account. In a terminal it asks for what is missing; elsewhere the key comes from standard input',
})
export class AddAccount extends AccountOptionsCommand {
  async run([presetId]: string[], options: Options): Promise<void> {
    const preset = await this.findPreset(presetId);
    const baseUrl =
      options.url ?? preset.baseUrl ?? (await this.askFor('--url', () => askText('Its address')));
    const endpoint = { preset: preset.id, baseUrl, key: (await keyFor(preset, options)) || undefined };
    const model = options.model ?? (await this.askFor('--model', () => this.pickModel(endpoint)));

    const draft: AddAccountDto = {
      ...endpoint,
      model,
      name: options.name,
      price: options.price,
      isDefault: options.default,
    };
    const account = await this.api.post<AccountDto>('/api/accounts', draft);
    const { name, hasKey, isDefault } = account;
    const added = `Added ${name}${isDefault ? ' as the default' : ''}, with ${hasKey ? 'a' : 'no'} key.`;
    this.output.result(account, `${added} Try it with: steward accounts test ${name}`);
  }

  @Option({ flags: '--name <name>', description: 'What agent files call it (default: the preset)' })
  name(name: string): string {
    return name;
  }

  @Option({ flags: '--default', description: 'Make it the default account' })
  default(): boolean {
    return true;
  }

  @Option({
    flags: '--key-stdin',
    description: 'Read a key from standard input even if the preset needs none',
  })
  keyStdin(): boolean {
    return true;
  }

  private async findPreset(given: string | undefined): Promise<PresetDto> {
    const presets = await this.api.get<PresetDto[]>('/api/accounts/presets');
    const labels = presets.map(({ id, label }): [string, string] => [id, label]);
    const chosen = given ?? (canAsk() ? await askChoice('Which provider?', labels) : undefined);
    const ids = presets.map(({ id }) => id).join(', ');
    return presets.find(({ id }) => id === chosen) ?? this.command.error(`the preset must be one of: ${ids}`);
  }

  private async pickModel(endpoint: EndpointDto): Promise<string> {
    const { models } = await this.api.post<ModelNamesDto>('/api/accounts/models', endpoint);
    if (models.length === 0) return askText('Which model?');
    const labels = models.map((model): [string, string] => [model, model]);
    return askChoice('Which model?', labels);
  }

  private askFor(flag: string, ask: () => Promise<string>): Promise<string> {
    return canAsk() ? ask() : this.command.error(`${flag} is needed`);
  }
}

async function keyFor({ needsKey }: PresetDto, { keyStdin }: Options): Promise<string> {
  if (canAsk()) return askSecret(needsKey ? 'API key' : 'API key, or Enter for none');
  return needsKey || keyStdin ? readStandardInput() : '';
}
