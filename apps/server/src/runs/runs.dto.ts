import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import { IsIn, IsInt, IsString, IsUUID, Max, MaxLength, Min } from 'class-validator';
import type { ModelUsage } from '#libs/models';
import type { CallState, RunStatus } from '#libs/runs';
import { PageOf, PageQuery } from '../http/paging.dto.js';
import { ANY_JSON, MayBeAbsent } from '../http/property.decorators.js';

export const RUN_STATUSES: RunStatus[] = [
  'queued',
  'running',
  'awaiting-approval',
  'done',
  'stopped',
  'failed',
];
const MAX_WAIT_SECONDS = 25;

class RunUsageDto implements ModelUsage {
  @ApiProperty()
  inputTokens!: number;

  @ApiProperty()
  cachedTokens!: number;

  @ApiProperty()
  outputTokens!: number;

  @ApiProperty({ type: Number, nullable: true, description: 'Null for a model with no known price.' })
  costUsd!: number | null;
}

export class RunDto {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  conversationId!: string;

  @ApiProperty()
  agentId!: string;

  @ApiProperty({
    description: 'The run that began its exchange: its own id, unless an agent gave it the turn.',
  })
  requestId!: string;

  @ApiProperty({ type: String, nullable: true, description: 'The run that it follows from, in a team.' })
  parentRunId!: string | null;

  @ApiProperty({ enum: RUN_STATUSES })
  status!: RunStatus;

  @ApiProperty({ description: "The owner's message." })
  input!: string;

  @ApiProperty({ type: [String] })
  imageIds!: string[];

  @ApiProperty({ description: "The agent's latest words, or else the `problem`." })
  text!: string;

  @ApiProperty({ description: 'The answer being written. `run.text` events carry on from it.' })
  draft!: string;

  @ApiProperty({ type: String, nullable: true, description: 'Why it failed or stopped.' })
  problem!: string | null;

  @ApiProperty({ type: [String], description: 'The approvals that it is waiting for.' })
  actionIds!: string[];

  @ApiProperty({ description: 'Model replies so far.' })
  steps!: number;

  @ApiProperty({ type: RunUsageDto, nullable: true })
  usage!: RunUsageDto | null;

  @ApiProperty({ format: 'date-time' })
  createdAt!: string;

  @ApiProperty({ type: String, format: 'date-time', nullable: true })
  finishedAt!: string | null;
}

export class RunPageDto extends PageOf(RunDto) {}

class RevisionDto {
  @ApiProperty()
  count!: number;

  @ApiPropertyOptional()
  replacedDescription?: string;

  @ApiPropertyOptional({ type: [String] })
  replacedPassages?: string[];
}

class DisclosureDto {
  @ApiProperty({ description: 'Names the record.' })
  reference!: string;

  @ApiProperty()
  description!: string;

  @ApiProperty()
  body!: string;

  @ApiPropertyOptional({ description: 'The record that it replaced.' })
  revisionOf?: string;

  @ApiPropertyOptional({ type: [String] })
  supersededDescriptions?: string[];

  @ApiPropertyOptional({ type: RevisionDto, description: 'An edit in place.' })
  revision?: RevisionDto;
}

export class ToolCallDto {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  tool!: string;

  @ApiProperty(ANY_JSON)
  args!: unknown;

  @ApiProperty({ type: String, nullable: true, description: "The tool's own line for the call." })
  detail!: string | null;

  @ApiProperty({ type: DisclosureDto, nullable: true, description: 'A lasting record that it wrote.' })
  disclosure!: DisclosureDto | null;

  @ApiProperty({
    type: String,
    nullable: true,
    description: 'The conversation in which a delegate works on it.',
  })
  delegatedTo!: string | null;

  @ApiProperty({ enum: ['planned', 'running', 'waiting', 'succeeded', 'failed'] })
  state!: CallState;

  @ApiProperty({ type: String, nullable: true, description: 'What the model was told.' })
  result!: string | null;

  @ApiProperty({ type: String, nullable: true, description: 'Its approval, for a gated call.' })
  actionId!: string | null;

  @ApiProperty({ type: Number, nullable: true, description: 'For a gated call, the wait is included.' })
  durationMs!: number | null;
}

class StepDto {
  @ApiProperty({ format: 'date-time' })
  at!: string;

  @ApiProperty()
  account!: string;

  @ApiProperty()
  model!: string;

  @ApiProperty()
  durationMs!: number;

  @ApiProperty()
  usage!: RunUsageDto;

  @ApiProperty({ type: [String], description: 'Retries, and tools that the provider could not be offered.' })
  warnings!: string[];

  @ApiProperty()
  text!: string;

  @ApiProperty({ type: [ToolCallDto] })
  toolCalls!: ToolCallDto[];
}

export class TraceDto {
  @ApiProperty()
  run!: RunDto;

  @ApiProperty({ type: [StepDto] })
  steps!: StepDto[];
}

export class RunsQuery extends PageQuery {
  @ApiPropertyOptional()
  @MayBeAbsent()
  @MaxLength(64)
  @IsString()
  agentId?: string;

  @ApiPropertyOptional()
  @MayBeAbsent()
  @IsUUID()
  conversationId?: string;

  @ApiPropertyOptional({ enum: RUN_STATUSES })
  @MayBeAbsent()
  @IsIn(RUN_STATUSES)
  status?: RunStatus;
}

export class WaitQuery {
  @ApiPropertyOptional({
    default: 0,
    maximum: MAX_WAIT_SECONDS,
    description: 'Seconds to wait for the run to end or to need an approval.',
  })
  @Type(() => Number)
  @Min(0)
  @Max(MAX_WAIT_SECONDS)
  @IsInt()
  wait: number = 0;
}
