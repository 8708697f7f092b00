import { ApiProperty } from '@nestjs/swagger';
import { type Cadence, CADENCES, GOAL_STATUSES, type GoalReport, type MetricFacts } from '#libs/scheduler';
import { PageOf } from '../http/paging.dto.js';

const DIRECTIONS = ['up', 'down'];
const TEXT_OR_NULL = { type: String, nullable: true };
const NUMBER_OR_NULL = { type: Number, nullable: true };
const TIME_OR_NULL = { type: Date, nullable: true };

export class MetricDto implements MetricFacts {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  description!: string;

  @ApiProperty({ type: String })
  unit!: MetricFacts['unit'];

  @ApiProperty({ enum: DIRECTIONS, description: 'Which way is better.' })
  direction!: MetricFacts['direction'];

  @ApiProperty({ type: 'object', additionalProperties: true })
  paramsSchema!: Record<string, unknown>;
}

class MilestoneDto {
  @ApiProperty()
  value!: number;

  @ApiProperty()
  text!: string;

  @ApiProperty()
  isPassed!: boolean;
}

export class GoalDto implements GoalReport {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  title!: string;

  @ApiProperty({ enum: GOAL_STATUSES })
  status!: GoalReport['status'];

  @ApiProperty({ description: 'Where it stands, in sentences.' })
  standing!: string;

  @ApiProperty()
  holder!: string;

  @ApiProperty({ ...TEXT_OR_NULL, description: 'Null when the owner supplies the numbers.' })
  metric!: string | null;

  @ApiProperty({ type: 'object', additionalProperties: true })
  params!: object;

  @ApiProperty()
  unit!: string;

  @ApiProperty(TEXT_OR_NULL)
  currency!: string | null;

  @ApiProperty({ enum: DIRECTIONS })
  direction!: GoalReport['direction'];

  @ApiProperty()
  target!: number;

  @ApiProperty()
  targetText!: string;

  @ApiProperty()
  deadline!: Date;

  @ApiProperty({ enum: CADENCES })
  cadence!: Cadence;

  @ApiProperty({ type: [MilestoneDto] })
  milestones!: MilestoneDto[];

  @ApiProperty({ ...NUMBER_OR_NULL, description: 'Where the even pace to the target starts from.' })
  baseline!: number | null;

  @ApiProperty(TIME_OR_NULL)
  baselineAt!: Date | null;

  @ApiProperty(NUMBER_OR_NULL)
  value!: number | null;

  @ApiProperty(TEXT_OR_NULL)
  valueText!: string | null;

  @ApiProperty(TIME_OR_NULL)
  valueAt!: Date | null;

  @ApiProperty({ ...NUMBER_OR_NULL, description: 'From 0 at the baseline to 1 at the target.' })
  progress!: number | null;

  @ApiProperty(TIME_OR_NULL)
  unmeasuredSince!: Date | null;

  @ApiProperty({ ...TEXT_OR_NULL, description: "The latest check's note, or why it was closed." })
  note!: string | null;

  @ApiProperty(TIME_OR_NULL)
  nextCheckAt!: Date | null;

  @ApiProperty()
  createdAt!: Date;

  @ApiProperty(TIME_OR_NULL)
  endedAt!: Date | null;
}

export class GoalPageDto extends PageOf(GoalDto) {}

class GoalPointDto {
  @ApiProperty()
  at!: Date;

  @ApiProperty()
  value!: number;
}

export class GoalDetailDto extends GoalDto {
  @ApiProperty({ type: [GoalPointDto], description: 'The latest 1,000 values, oldest first.' })
  points!: GoalPointDto[];
}

export class GoalCheckDto {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  checkedAt!: Date;

  @ApiProperty({ ...NUMBER_OR_NULL, description: 'Null when it could not be measured.' })
  value!: number | null;

  @ApiProperty(TIME_OR_NULL)
  asOf!: Date | null;

  @ApiProperty(TEXT_OR_NULL)
  note!: string | null;
}

export class GoalCheckPageDto extends PageOf(GoalCheckDto) {}
