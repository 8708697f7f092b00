import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Allow, IsIn, IsOptional, IsString, MaxLength } from 'class-validator';
import {
  DELEGATION_KINDS,
  type DelegationRequest,
  type HistoryLine,
  ITEM_KINDS,
  type ItemFilter,
  type ItemReport,
  PHASES,
} from '#libs/extensions';
import type { Check } from '#libs/kernel';
import { UntrustedSourceDto } from '../approvals/approvals.dto.js';
import { PageOf, PageQuery } from '../http/paging.dto.js';
import { MayBeAbsent } from '../http/property.decorators.js';
import { DraftDto } from './proposals.dto.js';

const TEXT_OR_NULL = { type: String, nullable: true };
const PHASE_FILTERS = ['open', ...PHASES];

export class ItemQuery extends PageQuery implements ItemFilter {
  @ApiPropertyOptional({ enum: ITEM_KINDS })
  @IsOptional()
  @IsIn(ITEM_KINDS)
  kind?: ItemFilter['kind'];

  @ApiPropertyOptional({ enum: PHASE_FILTERS, description: '`open` is queued, running or proposed.' })
  @IsOptional()
  @IsIn(PHASE_FILTERS)
  phase?: ItemFilter['phase'];
}

/** The library checks the values, by the rules that it also holds agents to. */
export class DelegateDto implements DelegationRequest {
  @ApiProperty({ description: 'The id or handle of the agent that is to do it.' })
  @Allow()
  agent!: string;

  @ApiProperty({ enum: DELEGATION_KINDS })
  @Allow()
  kind!: DelegationRequest['kind'];

  @ApiProperty({ maxLength: 20_000 })
  @Allow()
  task!: string;
}

export class CancelItemDto {
  @ApiPropertyOptional({ maxLength: 1_000, description: 'An agent that asked for the item is told it.' })
  @MayBeAbsent()
  @MaxLength(1_000)
  @IsString()
  reason?: string;
}

export class ItemDto implements ItemReport {
  @ApiProperty()
  id!: string;

  @ApiProperty({ enum: ITEM_KINDS })
  kind!: ItemReport['kind'];

  @ApiProperty({ enum: PHASES })
  phase!: ItemReport['phase'];

  @ApiProperty({ description: "Of a proposal, the plugin's name." })
  title!: string;

  @ApiProperty({ description: 'The task, the fault, or why the plugin is proposed.' })
  detail!: string;

  @ApiProperty({ ...TEXT_OR_NULL, description: 'Of a delegation, in Markdown.' })
  report!: string | null;

  @ApiProperty({ ...TEXT_OR_NULL, description: 'Of a repair.' })
  fix!: string | null;

  @ApiProperty({ ...TEXT_OR_NULL, description: 'Where in the dashboard a repair is made.' })
  route!: string | null;

  @ApiProperty({ ...TEXT_OR_NULL, description: "`owner`, or an agent's id." })
  askedBy!: string | null;

  @ApiProperty({ ...TEXT_OR_NULL, description: 'The conversation in which an agent asked.' })
  askedIn!: string | null;

  @ApiProperty({ ...TEXT_OR_NULL, description: 'Who does a delegation.' })
  agentId!: string | null;

  @ApiProperty(TEXT_OR_NULL)
  runId!: string | null;

  @ApiProperty(TEXT_OR_NULL)
  conversationId!: string | null;

  @ApiProperty({ type: [String], description: 'The approvals that its run waits for.' })
  actionIds!: string[];

  @ApiProperty({ type: [UntrustedSourceDto] })
  untrusted!: UntrustedSourceDto[];

  @ApiProperty()
  createdAt!: Date;

  @ApiProperty()
  updatedAt!: Date;
}

class HistoryLineDto implements HistoryLine {
  @ApiProperty({ enum: PHASES })
  phase!: HistoryLine['phase'];

  @ApiProperty()
  note!: string;

  @ApiProperty()
  at!: Date;
}

export class ItemDetailDto extends ItemDto {
  @ApiProperty({ type: [HistoryLineDto], description: 'The last 200 lines, oldest first.' })
  history!: HistoryLineDto[];

  @ApiProperty({ type: DraftDto, nullable: true, description: 'Of a proposed plugin.' })
  draft!: DraftDto | null;
}

export class ItemPageDto extends PageOf(ItemDto) {}

export class CheckDto implements Check {
  @ApiProperty()
  name!: string;

  @ApiProperty({ enum: ['ok', 'warn', 'fail'] })
  status!: Check['status'];

  @ApiProperty()
  detail!: string;

  @ApiProperty(TEXT_OR_NULL)
  fix!: string | null;
}
