import { ApiProperty, ApiPropertyOptional, OmitType } from '@nestjs/swagger';
import { ArrayMaxSize, IsArray, IsBoolean, IsString, MaxLength } from 'class-validator';
import type { Application, Applied, DraftReport } from '#libs/extensions';
import type { Offer } from '#libs/plugin-lifecycle';
import { MayBeAbsent } from '../http/property.decorators.js';
import { PluginDetailDto } from '../plugins/plugins.dto.js';
import { FaultDto, InstallCardDto } from '../plugins/stages.dto.js';
import { PluginSummaryDto } from '../plugins/summary.dto.js';

class ProposedFileDto {
  @ApiProperty()
  path!: string;

  @ApiProperty()
  text!: string;
}

class ProposedCardDto extends OmitType(InstallCardDto, ['id', 'expiresAt', 'review']) {}

class ProposedPluginDto implements Offer {
  @ApiProperty()
  card!: ProposedCardDto;

  @ApiProperty()
  summary!: PluginSummaryDto;
}

class HolderDto {
  @ApiProperty()
  agentId!: string;

  @ApiProperty({ type: [String], description: 'The entries of its file that match the plugin.' })
  entries!: string[];
}

export class DraftDto implements DraftReport {
  @ApiProperty()
  revision!: number;

  @ApiProperty({ type: [ProposedFileDto] })
  files!: ProposedFileDto[];

  @ApiProperty({ type: [FaultDto] })
  faults!: FaultDto[];

  @ApiProperty({ type: ProposedPluginDto, nullable: true, description: 'Null while it has faults.' })
  offer!: ProposedPluginDto | null;

  @ApiProperty({
    type: String,
    nullable: true,
    description: 'Of the files and the offer. Applying it needs this.',
  })
  integrity!: string | null;

  @ApiProperty({ type: [HolderDto], description: 'Each has to be among `grantTo`, or lose those entries.' })
  holders!: HolderDto[];
}

export class ApplyDto implements Application {
  @ApiProperty({ description: 'The hash of the draft that the owner read.' })
  @MaxLength(200)
  @IsString()
  integrity!: string;

  @ApiPropertyOptional({ type: [String], maxItems: 200, description: 'The agents that are to have it.' })
  @MayBeAbsent()
  @MaxLength(64, { each: true })
  @IsString({ each: true })
  @ArrayMaxSize(200)
  @IsArray()
  grantTo?: string[];

  @ApiPropertyOptional({ description: 'Always refused.' })
  @MayBeAbsent()
  @IsBoolean()
  trust?: boolean;
}

class GrantOutcomeDto {
  @ApiProperty()
  agentId!: string;

  @ApiProperty({ type: String, nullable: true, description: 'Why it did not get the plugin.' })
  problem!: string | null;
}

export class AppliedDto implements Applied {
  @ApiProperty()
  plugin!: PluginDetailDto;

  @ApiProperty({ type: [GrantOutcomeDto] })
  grants!: GrantOutcomeDto[];
}
