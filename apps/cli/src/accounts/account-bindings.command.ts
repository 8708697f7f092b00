import { SubCommand } from 'nest-commander';
import type { AccountBindingDto } from '../api/dtos.js';
import { route } from '../api/route.js';
import { ApiCommand } from '../commands/base.js';
import { type Columns, table, when } from '../terminal/layout.js';

const COLUMNS: Columns<AccountBindingDto> = {
  account: ({ account }) => account,
  plugin: ({ plugin }) => plugin,
  since: ({ createdAt }) => when(createdAt),
};

@SubCommand({ name: 'bindings', description: 'List which plugin may use which account' })
class ListBindings extends ApiCommand {
  async run(): Promise<void> {
    const bindings = await this.api.get<AccountBindingDto[]>('/api/accounts/bindings');
    this.output.result(bindings, table(bindings, COLUMNS, 'No plugin may use an account.'));
  }
}

@SubCommand({
  name: 'bind',
  arguments: '<name> <plugin>',
  description: 'Let a plugin use an account and read its key',
})
class BindAccount extends ApiCommand {
  async run([name, plugin]: [string, string]): Promise<void> {
    const binding = await this.api.put<AccountBindingDto>(route`/api/accounts/${name}/plugins/${plugin}`, {});
    this.output.result(binding, `${plugin} can now use ${name}, and read its key.`);
  }
}

@SubCommand({
  name: 'unbind',
  arguments: '<name> <plugin>',
  description: 'Take an account away from a plugin',
})
class UnbindAccount extends ApiCommand {
  async run([name, plugin]: [string, string]): Promise<void> {
    await this.api.delete(route`/api/accounts/${name}/plugins/${plugin}`);
    this.output.result({ account: name, plugin }, `${plugin} can no longer use ${name}.`);
    this.output.note('It may have kept the key. To be sure, replace the key at the provider.');
  }
}

export const BINDING_COMMANDS = [ListBindings, BindAccount, UnbindAccount];
