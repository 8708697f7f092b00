import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsBoolean, IsString, Matches, MaxLength } from 'class-validator';
import type { Fault } from '#libs/plugin-guest';
import type { Approval, InstallCard, InstallOutcome, Review } from '#libs/plugin-lifecycle';
import { MayBeAbsent } from '../http/property.decorators.js';
import { HookOverviewDto } from './hook-overview.dto.js';
import { PluginDetailDto } from './plugins.dto.js';
import {
  AreaDto,
  ConfinementDto,
  PLUGIN_FORMATS,
  PluginAuthorDto,
  PluginHostDto,
  PluginSummaryDto,
  RequirementDto,
} from './summary.dto.js';

const MAX_PATH_LENGTH = 4_096;

export class StageDto {
  @ApiProperty({ description: "A folder or a .tgz file on the server's machine, or an npm package." })
  @MaxLength(MAX_PATH_LENGTH)
  @IsString()
  spec!: string;

  @ApiPropertyOptional({ description: 'The folder that a relative path starts from.' })
  @MayBeAbsent()
  @Matches(/^\//, { message: 'cwd must be an absolute path' })
  @MaxLength(MAX_PATH_LENGTH)
  @IsString()
  cwd?: string;
}

export class StageUpdateDto {
  @ApiPropertyOptional({ description: 'A version, range or tag.', default: 'latest' })
  @MayBeAbsent()
  @Matches(/^[^:/]+$/, { message: 'version must be a version, a range or a tag' })
  @MaxLength(100)
  @IsString()
  version?: string;
}

export class ApproveStageDto implements Approval {
  @ApiPropertyOptional({ description: 'The hash on the card. A folder has none.' })
  @MayBeAbsent()
  @MaxLength(200)
  @IsString()
  integrity?: string;

  @ApiPropertyOptional({ description: 'Run it unconfined.' })
  @MayBeAbsent()
  @IsBoolean()
  trust?: boolean;

  @ApiPropertyOptional({
    description: 'Count whatever reaches further than the installed version as a difference.',
  })
  @MayBeAbsent()
  @IsBoolean()
  askIfWider?: boolean;

  @ApiPropertyOptional({ description: 'The second approval, for the differences that the first reported.' })
  @MayBeAbsent()
  @IsBoolean()
  acceptDifferences?: boolean;
}

class ClaimsDto {
  @ApiProperty()
  file!: string;

  @ApiProperty()
  text!: string;
}

export class FaultDto implements Fault {
  @ApiProperty({ description: "From the plugin's folder." })
  file!: string;

  @ApiPropertyOptional()
  line?: number;

  @ApiProperty()
  problem!: string;

  @ApiProperty()
  fix!: string;
}

class ReviewDto implements Review {
  @ApiProperty({ type: [String] })
  differences!: string[];

  @ApiProperty()
  isTrusted!: boolean;

  @ApiProperty()
  summary!: PluginSummaryDto;
}

export class InstallCardDto implements InstallCard {
  @ApiProperty()
  id!: string;

  @ApiProperty({ type: String, nullable: true, description: 'Null when only the manifest will tell.' })
  name!: string | null;

  @ApiProperty({ enum: PLUGIN_FORMATS })
  format!: InstallCard['format'];

  @ApiProperty()
  packageName!: string;

  @ApiProperty()
  version!: string;

  @ApiProperty()
  description!: string;

  @ApiProperty({ type: PluginAuthorDto, nullable: true })
  author!: PluginAuthorDto | null;

  @ApiProperty()
  source!: string;

  @ApiProperty({ type: String, nullable: true })
  publisher!: string | null;

  @ApiProperty({ type: String, nullable: true })
  integrity!: string | null;

  @ApiProperty()
  treeHash!: string;

  @ApiProperty()
  dependencies!: number;

  @ApiProperty({ type: String, nullable: true, description: 'The version that is installed.' })
  replaces!: string | null;

  @ApiProperty()
  isolation!: ConfinementDto;

  @ApiProperty()
  isolationIfTrusted!: ConfinementDto;

  @ApiProperty({ type: [AreaDto] })
  areas!: AreaDto[];

  @ApiProperty({ type: HookOverviewDto, nullable: true, description: 'Null but for a hook plugin.' })
  hooks!: HookOverviewDto | null;

  @ApiProperty({ type: [PluginHostDto], description: 'Those that a layout or hook plugin declares.' })
  hosts!: PluginHostDto[];

  @ApiProperty({ type: [RequirementDto] })
  requirements!: RequirementDto[];

  @ApiProperty({ type: ClaimsDto, nullable: true })
  claims!: ClaimsDto | null;

  @ApiProperty({ type: [String] })
  warnings!: string[];

  @ApiProperty({
    type: [FaultDto],
    description: 'With any, an approval is refused, and its `faults` have those found on import as well.',
  })
  faults!: FaultDto[];

  @ApiProperty()
  expiresAt!: Date;

  @ApiProperty({ type: ReviewDto, nullable: true, description: 'Set while it waits for a second approval.' })
  review!: ReviewDto | null;
}

export class InstallOutcomeDto implements InstallOutcome {
  @ApiProperty({ enum: ['installed', 'staged'], description: '`staged` waits for a second approval.' })
  status!: InstallOutcome['status'];

  @ApiProperty({ type: PluginDetailDto, nullable: true })
  plugin!: PluginDetailDto | null;

  @ApiProperty({ type: [String] })
  migrations!: string[];

  @ApiProperty({ type: InstallCardDto, nullable: true })
  card!: InstallCardDto | null;
}
