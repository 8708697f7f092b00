import { Module } from '@nestjs/common';
import { AgentsModule } from '#libs/agents';
import { ProposalsModule } from '#libs/approvals';
import { RunsModule } from '#libs/runs';
import { ToolsModule } from '#libs/tools';
import { SkillCatalog } from './catalog.service.js';
import { SkillEditor } from './editing/skill-editor.service.js';
import { SkillImporter } from './editing/skill-importer.service.js';
import { PluginSkills } from './plugin-skills.service.js';
import { SkillAccess } from './reach/skill-access.service.js';
import { SkillProposals } from './skill-proposals.service.js';
import { SkillReports } from './skill-reports.service.js';

const PUBLIC = [PluginSkills, SkillCatalog, SkillReports, SkillEditor, SkillImporter];

@Module({
  imports: [AgentsModule, ProposalsModule, RunsModule, ToolsModule],
  providers: [...PUBLIC, SkillAccess, SkillProposals],
  exports: PUBLIC,
})
export class SkillsModule {}
