import { ApiProperty } from '@nestjs/swagger';
import type { PluginDetail, PluginRow } from '#libs/plugin-lifecycle';
import { HookOverviewDto } from './hook-overview.dto.js';
import {
  AreaDto,
  ConfinementDto,
  ISOLATION_LEVELS,
  PLUGIN_FORMATS,
  PluginAuthorDto,
  PluginSummaryDto,
  RequirementDto,
} from './summary.dto.js';

export class PluginDto implements PluginRow {
  @ApiProperty()
  name!: string;

  @ApiProperty()
  version!: string;

  @ApiProperty()
  description!: string;

  @ApiProperty({ enum: PLUGIN_FORMATS })
  format!: PluginRow['format'];

  @ApiProperty({ enum: ISOLATION_LEVELS })
  isolation!: PluginRow['isolation'];

  @ApiProperty({
    enum: ['ok', 'failed', 'disabled', 'needs'],
    description: '`needs` waits for another plugin.',
  })
  state!: PluginRow['state'];

  @ApiProperty({ type: String, nullable: true, description: 'Why it is not loaded.' })
  problem!: string | null;

  @ApiProperty({ type: String, nullable: true, description: 'Why its process was last stopped.' })
  lastFault!: string | null;

  @ApiProperty({ type: String, nullable: true, description: 'What to do before it is of any use.' })
  setupNote!: string | null;

  @ApiProperty({ type: String, nullable: true, description: 'The page of the dashboard on which to do it.' })
  setupRoute!: string | null;

  @ApiProperty({ type: [RequirementDto] })
  requirements!: RequirementDto[];

  @ApiProperty({ type: [String], description: 'Those that can be called now.' })
  tools!: string[];
}

class ProvenanceDto {
  @ApiProperty()
  packageName!: string;

  @ApiProperty()
  source!: string;

  @ApiProperty({ type: String, nullable: true })
  publisher!: string | null;

  @ApiProperty({ type: String, nullable: true })
  integrity!: string | null;

  @ApiProperty()
  treeHash!: string;

  @ApiProperty()
  approvedAt!: Date;

  @ApiProperty({ description: 'Whether the owner has edited its PLUGIN.md since it came from there.' })
  isEdited!: boolean;
}

export class PluginDetailDto extends PluginDto implements PluginDetail {
  @ApiProperty({ type: PluginAuthorDto, nullable: true })
  author!: PluginAuthorDto | null;

  @ApiProperty()
  confinement!: ConfinementDto;

  @ApiProperty({ type: [AreaDto] })
  areas!: AreaDto[];

  @ApiProperty({ type: HookOverviewDto, nullable: true, description: 'Null but for a hook plugin.' })
  hooks!: HookOverviewDto | null;

  @ApiProperty()
  summary!: PluginSummaryDto;

  @ApiProperty({ type: ProvenanceDto, nullable: true, description: 'Null for a built-in plugin.' })
  provenance!: ProvenanceDto | null;
}
