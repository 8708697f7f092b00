import { Module, type OnModuleInit } from '@nestjs/common';
import { AgentsModule } from '#libs/agents';
import { ApprovalsModule } from '#libs/approvals';
import { VERSION } from '#libs/kernel';
import { ModelsModule } from '#libs/models';
import { RunsModule } from '#libs/runs';
import { localTool, ToolRegistry, ToolsModule } from '#libs/tools';
import { AgentEditor } from './agent-editor.service.js';
import { FirstAgent } from './first-agent.service.js';
import { FAMILY } from './grant-rules.js';
import { ReadTools } from './read-tools.service.js';
import { WriteTools } from './write-tools.service.js';

/** The tools with which agents read and change the installation. They pass the one gate too. */
@Module({
  imports: [AgentsModule, ApprovalsModule, ModelsModule, ToolsModule, RunsModule],
  providers: [AgentEditor, FirstAgent, ReadTools, WriteTools],
  exports: [AgentEditor, FirstAgent],
})
export class PlatformModule implements OnModuleInit {
  constructor(
    private readonly reads: ReadTools,
    private readonly writes: WriteTools,
    private readonly registry: ToolRegistry,
  ) {}

  async onModuleInit(): Promise<void> {
    const definitions = [...this.reads.definitions(), ...this.writes.definitions()];
    const tools = definitions.map((definition) =>
      localTool({ name: FAMILY, version: VERSION }, definition, (call) => call),
    );
    this.registry.register(await Promise.all(tools));
  }
}
