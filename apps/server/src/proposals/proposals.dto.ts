import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsIn, IsOptional, IsString, Matches, MaxLength } from 'class-validator';
import type { DecidedProposal, PolicyEffect, ProposalFilter } from '#libs/approvals';
import type {
  PolicyPayload,
  Proposal,
  ProposalProvenance,
  ProposalState,
  UntrustedKind,
  UntrustedSource,
} from '#libs/plugin-sdk';
import { PageOf, PageQuery } from '../http/paging.dto.js';

const STATES: ProposalState[] = ['open', 'kept', 'discarded'];

export class ProposalQuery extends PageQuery implements ProposalFilter {
  @ApiPropertyOptional({ enum: STATES })
  @IsOptional()
  @IsIn(STATES)
  state?: ProposalState;

  @ApiPropertyOptional()
  @IsOptional()
  @Matches(/^[\w-]{1,64}$/, { message: "plugin must be a plugin's name" })
  plugin?: string;
}

export class ProposalReasonDto {
  @ApiPropertyOptional({ maxLength: 2_000 })
  @IsOptional()
  @MaxLength(2_000)
  @IsString()
  reason?: string;
}

class PolicyDto implements PolicyPayload {
  @ApiProperty()
  plugin!: string;

  @ApiProperty()
  kind!: string;

  @ApiProperty()
  kindLabel!: string;

  @ApiProperty({ type: 'object', additionalProperties: true })
  matcher!: Record<string, unknown>;

  @ApiProperty()
  action!: string;

  @ApiProperty({ type: 'object', additionalProperties: true })
  params!: Record<string, unknown>;

  @ApiProperty()
  why!: string;

  @ApiProperty({ type: 'array', items: {} })
  verdicts!: unknown[];

  @ApiProperty({ type: 'array', items: {} })
  sources!: unknown[];
}

class ProposalSourceDto implements UntrustedSource {
  @ApiProperty({ type: String })
  kind!: UntrustedKind;

  @ApiProperty()
  tool!: string;
}

class ProposalProvenanceDto implements ProposalProvenance {
  @ApiProperty({ type: String, nullable: true })
  agentId!: string | null;

  @ApiProperty({ type: String, nullable: true })
  conversationId!: string | null;

  @ApiProperty({ type: String, nullable: true })
  runId!: string | null;

  @ApiProperty({ type: [ProposalSourceDto], description: 'What was in view when it was proposed.' })
  sources!: ProposalSourceDto[];
}

export class ProposalDto implements Proposal {
  @ApiProperty()
  id!: string;

  @ApiProperty({ enum: ['policy'] })
  kind!: 'policy';

  @ApiProperty()
  payload!: PolicyDto;

  @ApiProperty()
  provenance!: ProposalProvenanceDto;

  @ApiProperty()
  untrusted!: boolean;

  @ApiProperty({ enum: STATES })
  state!: ProposalState;

  @ApiProperty({ format: 'date-time' })
  createdAt!: string;

  @ApiProperty({ type: String, format: 'date-time', nullable: true })
  decidedAt!: string | null;

  @ApiProperty({ enum: ['owner', 'auto'], nullable: true })
  decidedBy!: Proposal['decidedBy'];

  @ApiProperty({ type: String, nullable: true })
  reason!: string | null;
}

export class DecidedProposalDto extends ProposalDto implements DecidedProposal {
  @ApiProperty({ type: String, nullable: true, description: 'What the plugin said that it did.' })
  note!: string | null;
}

export class ProposalPageDto extends PageOf(ProposalDto) {}

export class PolicyEffectDto implements PolicyEffect {
  @ApiProperty()
  plugin!: string;

  @ApiProperty({ type: Number, nullable: true, description: 'How often its rules acted in the last 7 days.' })
  applied!: number | null;
}
