import { Command, SubCommand } from 'nest-commander';
import type { PermissionDto } from '../api/dtos.js';
import { route } from '../api/route.js';
import { type Columns, table, when } from '../terminal/layout.js';
import { ApiCommand, CommandGroup } from './base.js';

const COLUMNS: Columns<PermissionDto> = {
  id: ({ id }) => id,
  agent: ({ agentId }) => agentId,
  tool: ({ tool }) => tool,
  since: ({ createdAt }) => when(createdAt),
  conversation: ({ conversationId }) => conversationId ?? 'any',
};

@SubCommand({ name: 'list', description: 'List what agents may do without asking again' })
class ListPermissions extends ApiCommand {
  async run(): Promise<void> {
    const { items } = await this.api.list<PermissionDto>('/api/permissions');
    this.output.result(items, table(items, COLUMNS, 'There are no standing permissions.'));
  }
}

@SubCommand({ name: 'revoke', arguments: '<id>', description: 'Make the tool ask again' })
class RevokePermission extends ApiCommand {
  async run([id]: [string]): Promise<void> {
    await this.api.delete(route`/api/permissions/${id}`);
    this.output.result({ id }, 'Revoked.');
  }
}

@Command({
  name: 'permissions',
  description: 'Review standing permissions',
  subCommands: [ListPermissions, RevokePermission],
})
export class PermissionsCommand extends CommandGroup {}
