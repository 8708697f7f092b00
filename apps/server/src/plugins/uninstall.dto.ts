import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsBoolean, IsString } from 'class-validator';
import type { UninstallOptions, UninstallPlan } from '#libs/plugin-lifecycle';
import { MayBeAbsent } from '../http/property.decorators.js';

export class UninstallDto implements UninstallOptions {
  @ApiPropertyOptional({ description: 'Destroy its tables, its records and its folder too.' })
  @MayBeAbsent()
  @IsBoolean()
  purge?: boolean;

  @ApiPropertyOptional({ description: "The plugin's name, which a purge needs." })
  @MayBeAbsent()
  @IsString()
  confirm?: string;

  @ApiPropertyOptional({ description: "Take its tools out of the agents' grants." })
  @MayBeAbsent()
  @IsBoolean()
  detachAgents?: boolean;
}

class PluginTableDto {
  @ApiProperty()
  name!: string;

  @ApiProperty()
  rows!: number;
}

class AttachedAgentDto {
  @ApiProperty()
  id!: string;

  @ApiProperty({ type: [String], description: 'The entries of its grant that would match nothing.' })
  entries!: string[];
}

export class UninstallPlanDto implements UninstallPlan {
  @ApiProperty()
  name!: string;

  @ApiProperty({ description: 'False when only its data is left.' })
  isInstalled!: boolean;

  @ApiProperty({ type: String, nullable: true })
  schema!: string | null;

  @ApiProperty({ type: [PluginTableDto], nullable: true, description: 'Null when they cannot be counted.' })
  tables!: PluginTableDto[] | null;

  @ApiProperty({ description: 'How many records its collections hold.' })
  records!: number;

  @ApiProperty({ type: [AttachedAgentDto] })
  agents!: AttachedAgentDto[];

  @ApiProperty({ type: [String], description: 'The plugins that require it.' })
  dependents!: string[];

  @ApiProperty({ description: 'How many requests for its tools would be rejected.' })
  approvals!: number;

  @ApiProperty({ description: 'How many standing permissions would be revoked.' })
  permissions!: number;

  @ApiProperty({ description: 'How many missions that it suggested would be switched off.' })
  missions!: number;

  @ApiProperty({ description: 'How many open findings would be resolved.' })
  findings!: number;
}
