import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsIn, IsString, IsUUID, MaxLength } from 'class-validator';
import type { RunStatus } from '#libs/runs';
import {
  type BoardCard,
  type BoardFilter,
  type Closure,
  type Report,
  UNIT_STATES,
  type UnitState,
} from '#libs/work';
import { PageOf, PageQuery } from '../http/paging.dto.js';
import { MayBeAbsent } from '../http/property.decorators.js';
import { RUN_STATUSES } from '../runs/runs.dto.js';

export class WorkQuery extends PageQuery implements BoardFilter {
  @ApiPropertyOptional()
  @MayBeAbsent()
  @IsUUID()
  groupId?: string;

  @ApiPropertyOptional({ enum: UNIT_STATES })
  @MayBeAbsent()
  @IsIn(UNIT_STATES)
  state?: UnitState;
}

export class CancelUnitDto {
  @ApiPropertyOptional({ maxLength: 4_000, description: 'The group is told.' })
  @MayBeAbsent()
  @MaxLength(4_000)
  @IsString()
  reason?: string;
}

class UnitReportDto implements Report {
  @ApiProperty({ enum: ['review', 'blocked'] })
  state!: Report['state'];

  @ApiProperty()
  summary!: string;

  @ApiProperty()
  runId!: string;

  @ApiProperty({ format: 'date-time' })
  at!: string;
}

class ClosureDto implements Closure {
  @ApiProperty({ enum: ['assigned', 'review', 'blocked'] })
  from!: Closure['from'];

  @ApiProperty({
    enum: ['close', 'continuation', 'cancellation'],
    description: "`cancellation` is the owner's.",
  })
  via!: Closure['via'];
}

export class WorkUnitDto implements BoardCard {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  reference!: string;

  @ApiProperty()
  groupId!: string;

  @ApiProperty({ enum: UNIT_STATES })
  state!: UnitState;

  @ApiProperty()
  creatorId!: string;

  @ApiProperty()
  assigneeId!: string;

  @ApiProperty()
  outcome!: string;

  @ApiProperty()
  criteria!: string;

  @ApiProperty()
  context!: string;

  @ApiProperty({ description: 'The run that the assignment started.' })
  runId!: string;

  @ApiProperty({
    enum: RUN_STATUSES,
    nullable: true,
    description: "Of the assignee's turn on it, while one is under way.",
  })
  runStatus!: RunStatus | null;

  @ApiProperty({ type: [String], description: 'The approvals for which that turn waits.' })
  actionIds!: string[];

  @ApiProperty({ type: [UnitReportDto], description: 'Oldest first.' })
  reports!: UnitReportDto[];

  @ApiProperty({ type: String, nullable: true })
  verdict!: string | null;

  @ApiProperty({ type: ClosureDto, nullable: true, description: 'Null while it is open.' })
  closure!: ClosureDto | null;

  @ApiProperty({ type: String, nullable: true, description: 'The reference of the unit that it carries on.' })
  follows!: string | null;

  @ApiProperty({ type: String, nullable: true })
  continuedBy!: string | null;

  @ApiProperty()
  createdAt!: Date;

  @ApiProperty()
  updatedAt!: Date;
}

export class WorkUnitPageDto extends PageOf(WorkUnitDto) {}
