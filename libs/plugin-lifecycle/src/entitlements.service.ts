import { Injectable } from '@nestjs/common';
import { ActionsService, PermissionsService } from '#libs/approvals';
import { Allowances } from '#libs/egress';
import { HookSettings } from '#libs/hook-settings';
import { AccountBindings } from '#libs/models';
import { OwnerSecrets, type OwnSecrets } from '#libs/secrets';

/** What the owner has allowed under a plugin's name. None of it passes to another package of that name. */
@Injectable()
export class Entitlements {
  constructor(
    private readonly actions: ActionsService,
    private readonly permissions: PermissionsService,
    private readonly allowances: Allowances,
    private readonly accounts: AccountBindings,
    private readonly secrets: OwnerSecrets,
    private readonly hookSettings: HookSettings,
  ) {}

  async count(name: string): Promise<{ approvals: number; permissions: number }> {
    return {
      approvals: await this.actions.countUndispatched(name),
      permissions: await this.permissions.countFor(name),
    };
  }

  async withdraw(name: string, ownSecrets: OwnSecrets): Promise<void> {
    await this.actions.withdrawFrom(name, `The plugin ${name} was removed.`);
    await this.permissions.revokeAll({ plugin: name });
    await this.allowances.clear(name);
    await this.accounts.clear(name);
    await this.secrets.release(name, ownSecrets);
    if (ownSecrets !== 'keep') await this.hookSettings.purge(name);
  }
}
