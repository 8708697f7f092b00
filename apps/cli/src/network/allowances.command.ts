import { SubCommand } from 'nest-commander';
import type { AllowanceDto } from '../api/dtos.js';
import { route } from '../api/route.js';
import { ApiCommand } from '../commands/base.js';
import { type Columns, table, when } from '../terminal/layout.js';

const COLUMNS: Columns<AllowanceDto> = {
  address: ({ address }) => address,
  since: ({ createdAt }) => when(createdAt),
};

@SubCommand({
  name: 'allow',
  arguments: '<name> <host:port>',
  description: 'Let a plugin reach one address, even a private one',
})
class Allow extends ApiCommand {
  async run([name, address]: [string, string]): Promise<void> {
    const allowance = await this.api.post<AllowanceDto>(route`/api/plugins/${name}/allowed`, { address });
    this.output.result(allowance, `${name} can now reach ${allowance.address}.`);
  }
}

@SubCommand({
  name: 'allowed',
  arguments: '<name>',
  description: 'List the addresses that a plugin is allowed',
})
class ListAllowed extends ApiCommand {
  async run([name]: [string]): Promise<void> {
    const allowances = await this.api.get<AllowanceDto[]>(route`/api/plugins/${name}/allowed`);
    this.output.result(
      allowances,
      table(allowances, COLUMNS, `${name} reaches only the public hosts that it declares.`),
    );
  }
}

@SubCommand({
  name: 'disallow',
  arguments: '<name> <host:port>',
  description: 'Take an allowed address back',
})
class Disallow extends ApiCommand {
  async run([name, address]: [string, string]): Promise<void> {
    await this.api.delete(route`/api/plugins/${name}/allowed/${address}`);
    this.output.result({ plugin: name, address }, `${name} is no longer allowed ${address}.`);
  }
}

export const ALLOWANCE_COMMANDS = [Allow, ListAllowed, Disallow];
