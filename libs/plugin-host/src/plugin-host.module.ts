import { Module } from '@nestjs/common';
import { AgentsModule } from '#libs/agents';
import { ApprovalsModule } from '#libs/approvals';
import { FilesModule } from '#libs/files';
import { OwnerModule } from '#libs/owner';
import { RunsModule } from '#libs/runs';
import { ToolsModule } from '#libs/tools';
import { Activator } from './activator.service.js';
import { HostAssembler } from './host-assembler.service.js';
import { LoadReport } from './load-report.service.js';
import { OwnerAreaProvider } from './owner.area.js';

@Module({
  imports: [AgentsModule, OwnerModule, FilesModule, ApprovalsModule, ToolsModule, RunsModule],
  providers: [Activator, HostAssembler, OwnerAreaProvider, LoadReport],
  exports: [Activator, HostAssembler, LoadReport],
})
export class PluginHostModule {}
