import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsBoolean, IsIn, IsOptional, IsString, Matches, MaxLength } from 'class-validator';
import { ACCOUNT_NAME } from '#libs/models';
import { REFLECTION_TARGETS, type ReflectionTarget } from '#libs/plugin-guest';
import {
  REFLECTION_STATES,
  type ReflectionReport,
  type ScheduleChanges,
  type TargetReport,
} from '#libs/reflection';
import { PageOf, PageQuery } from '../http/paging.dto.js';
import { MayBeAbsent } from '../http/property.decorators.js';
import { MemorySourceDto } from '../memory/memory.dto.js';

export class TargetParams {
  @ApiProperty({ enum: REFLECTION_TARGETS })
  @IsIn(REFLECTION_TARGETS)
  target!: ReflectionTarget;
}

export class ScheduleChangesDto implements ScheduleChanges {
  @ApiPropertyOptional()
  @MayBeAbsent()
  @IsBoolean()
  isOn?: boolean;

  @ApiPropertyOptional({ description: "Five fields, in the owner's zone." })
  @MayBeAbsent()
  @MaxLength(200)
  @IsString()
  cron?: string;

  @ApiPropertyOptional({ type: String, nullable: true, description: 'Null for the default account.' })
  @IsOptional()
  @Matches(ACCOUNT_NAME, { message: "account must be an account's name" })
  account?: string | null;

  @ApiPropertyOptional({ type: String, nullable: true, description: "Null for the account's own." })
  @IsOptional()
  @Matches(/^\P{Cc}{1,200}$/u, { message: "model must be a model's name" })
  model?: string | null;
}

export class ReflectionTargetDto implements TargetReport {
  @ApiProperty({ enum: REFLECTION_TARGETS })
  target!: ReflectionTarget;

  @ApiProperty()
  description!: string;

  @ApiProperty()
  isOn!: boolean;

  @ApiProperty()
  cron!: string;

  @ApiProperty()
  inWords!: string;

  @ApiProperty({ type: Date, nullable: true })
  nextAt!: Date | null;

  @ApiProperty({ type: String, nullable: true })
  account!: string | null;

  @ApiProperty({ type: String, nullable: true })
  model!: string | null;

  @ApiProperty({ description: 'Exchanges that its next reflection would read.' })
  unread!: number;
}

export class ReflectionOverviewDto {
  @ApiProperty({ type: [ReflectionTargetDto] })
  targets!: ReflectionTargetDto[];

  @ApiProperty({ description: 'Facts that wait for review.' })
  waiting!: number;
}

export class ReflectionQuery extends PageQuery {
  @ApiPropertyOptional({ enum: REFLECTION_TARGETS })
  @IsOptional()
  @IsIn(REFLECTION_TARGETS)
  target?: ReflectionTarget;
}

export class ReflectionDto implements ReflectionReport {
  @ApiProperty()
  id!: string;

  @ApiProperty({ enum: REFLECTION_TARGETS })
  target!: ReflectionTarget;

  @ApiProperty({ enum: ['schedule', 'owner'] })
  trigger!: ReflectionReport['trigger'];

  @ApiProperty({ enum: REFLECTION_STATES })
  state!: ReflectionReport['state'];

  @ApiProperty({ description: 'How many it read.' })
  exchanges!: number;

  @ApiProperty({ description: 'How many it proposed.' })
  facts!: number;

  @ApiProperty()
  summary!: string;

  @ApiProperty({
    type: [MemorySourceDto],
    description: "Whose text, other than the owner's, the model had in view.",
  })
  untrusted!: MemorySourceDto[];

  @ApiProperty({ type: String, nullable: true })
  problem!: string | null;

  @ApiProperty()
  createdAt!: Date;

  @ApiProperty({ type: Date, nullable: true })
  finishedAt!: Date | null;
}

export class ReflectionPageDto extends PageOf(ReflectionDto) {}
