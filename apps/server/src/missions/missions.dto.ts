import { ApiProperty, ApiPropertyOptional, PartialType } from '@nestjs/swagger';
import { Allow, IsOptional, IsString, MaxLength } from 'class-validator';
import type { MisfirePolicy } from '#libs/plugin-sdk';
import { MISFIRE_POLICIES, type MissionReport, type MissionSettings } from '#libs/scheduler';
import { LimitQuery, PageOf } from '../http/paging.dto.js';
import { OccurrenceDto } from './occurrences.dto.js';
import { SchedulePreviewDto } from './schedules.dto.js';

export class MissionQuery extends LimitQuery {
  @ApiPropertyOptional({ description: 'The `next` of the page before.' })
  @IsOptional()
  @MaxLength(400)
  @IsString()
  cursor?: string;
}

/** The scheduler checks the values, by the rules that it also holds agents and plugins to. */
export class NewMissionDto implements MissionSettings {
  @ApiProperty({ maxLength: 200 })
  @Allow()
  name!: string;

  @ApiProperty({ maxLength: 60_000 })
  @Allow()
  prompt!: string;

  @ApiProperty({ example: '30 7 * * 1-5' })
  @Allow()
  cron!: string;

  @ApiPropertyOptional({ type: String, nullable: true, description: "Null follows the owner's." })
  @Allow()
  timezone?: string | null;

  @ApiPropertyOptional({ type: String, nullable: true })
  @Allow()
  agentId?: string | null;

  @ApiPropertyOptional({ type: String, nullable: true, description: 'In place of agentId.' })
  @Allow()
  agentRole?: string | null;

  @ApiPropertyOptional({ enum: MISFIRE_POLICIES })
  @Allow()
  misfirePolicy?: MisfirePolicy;

  @ApiPropertyOptional({ minimum: 1, maximum: 10_080, description: 'For skip-after-deadline.' })
  @Allow()
  deadlineMinutes?: number;

  @ApiPropertyOptional()
  @Allow()
  alwaysDeliver?: boolean;

  @ApiPropertyOptional({ minimum: 200, maximum: 6_000 })
  @Allow()
  reportMax?: number;

  @ApiPropertyOptional()
  @Allow()
  isEnabled?: boolean;
}

export class MissionChangesDto extends PartialType(NewMissionDto) {}

export class MissionDto extends SchedulePreviewDto implements MissionReport {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  name!: string;

  @ApiProperty()
  prompt!: string;

  @ApiProperty()
  cron!: string;

  @ApiProperty({ type: String, nullable: true })
  timezone!: string | null;

  @ApiProperty({ type: String, nullable: true })
  agentId!: string | null;

  @ApiProperty({ type: String, nullable: true })
  agentRole!: string | null;

  @ApiProperty({ enum: MISFIRE_POLICIES })
  misfirePolicy!: MisfirePolicy;

  @ApiProperty()
  deadlineMinutes!: number;

  @ApiProperty()
  alwaysDeliver!: boolean;

  @ApiProperty()
  reportMax!: number;

  @ApiProperty({ type: 'object', additionalProperties: true, nullable: true })
  context!: MissionReport['context'];

  @ApiProperty({ type: String, nullable: true })
  plugin!: string | null;

  @ApiProperty({ type: String, nullable: true })
  proposedBy!: string | null;

  @ApiProperty()
  isEnabled!: boolean;

  @ApiProperty({ enum: ['on', 'off', 'paused'] })
  state!: MissionReport['state'];

  @ApiProperty({
    type: String,
    nullable: true,
    description: 'Why it is paused, or why its next run would fail.',
  })
  problem!: string | null;

  @ApiProperty({ type: OccurrenceDto, nullable: true })
  latest!: OccurrenceDto | null;

  @ApiProperty()
  createdAt!: Date;
}

export class MissionPageDto extends PageOf(MissionDto) {}
