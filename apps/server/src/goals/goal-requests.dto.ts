import { ApiProperty, ApiPropertyOptional, PartialType } from '@nestjs/swagger';
import { Allow, IsIn, IsOptional } from 'class-validator';
import { type Cadence, CADENCES, type GoalFilter, type GoalRequest } from '#libs/scheduler';
import { PageQuery } from '../http/paging.dto.js';

const WHEN = ['open', 'ended'];

export class GoalQuery extends PageQuery implements GoalFilter {
  @ApiPropertyOptional({ enum: WHEN })
  @IsOptional()
  @IsIn(WHEN)
  when?: GoalFilter['when'];
}

/** The scheduler checks the values, by the rules that it also holds agents to. */
class GoalTermsDto {
  @ApiProperty({ maxLength: 120 })
  @Allow()
  title!: string;

  @ApiProperty()
  @Allow()
  target!: number;

  @ApiProperty({ description: "A date, which lasts to the end of the owner's day, or an ISO time." })
  @Allow()
  deadline!: string;

  @ApiPropertyOptional({ enum: CADENCES, description: 'Weekly, for a new goal without one.' })
  @Allow()
  cadence?: Cadence;

  @ApiPropertyOptional({ type: [Number], maxItems: 20 })
  @Allow()
  milestones?: number[];

  @ApiPropertyOptional({ description: "An agent's id. A new goal without one goes to the main agent." })
  @Allow()
  holder?: string;
}

export class NewGoalDto extends GoalTermsDto implements GoalRequest {
  @ApiPropertyOptional({ description: 'Without one, the owner supplies the numbers.' })
  @Allow()
  metric?: string;

  @ApiPropertyOptional({ type: 'object', additionalProperties: true })
  @Allow()
  params?: Record<string, unknown>;

  @ApiPropertyOptional({ description: 'Without a metric: the number now.' })
  @Allow()
  start?: number;

  @ApiPropertyOptional({ description: 'Without a metric: a word such as kg.', maxLength: 20 })
  @Allow()
  unit?: string;
}

export class GoalChangesDto extends PartialType(GoalTermsDto) {}

export class RecordValueDto {
  @ApiProperty()
  @Allow()
  value!: number;
}

export class CloseGoalDto {
  @ApiPropertyOptional({ maxLength: 500 })
  @Allow()
  note?: string;
}
