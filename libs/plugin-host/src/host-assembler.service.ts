import { Injectable } from '@nestjs/common';
import { ApprovalsAreaProvider } from '#libs/approvals';
import { DirAreaProvider } from '#libs/files';
import { LogArea } from '#libs/kernel';
import type { PluginIdentity } from '#libs/plugin-runtime';
import { type CallFacts, HOST_API_VERSION, type StewardHost } from '#libs/plugin-sdk';
import { OwnerAreaProvider } from './owner.area.js';

/** The areas that every plugin has. */
@Injectable()
export class HostAssembler {
  constructor(
    private readonly log: LogArea,
    private readonly owner: OwnerAreaProvider,
    private readonly dir: DirAreaProvider,
    private readonly approvals: ApprovalsAreaProvider,
  ) {}

  hostFor(plugin: PluginIdentity, call: CallFacts): StewardHost {
    return {
      version: HOST_API_VERSION,
      plugin: plugin.name,
      ...this.log.viewFor(plugin.name),
      ...this.owner.view(),
      dir: this.dir.viewFor(plugin.name),
      approvals: this.approvals.viewFor(plugin, call),
    };
  }
}
