import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import {
  Allow,
  ArrayMaxSize,
  ArrayNotEmpty,
  IsIn,
  IsInt,
  IsObject,
  IsString,
  IsUUID,
  Min,
  ValidateNested,
} from 'class-validator';
import type { Severity } from '#libs/plugin-sdk';
import { type FindingReport, type FindingView, MAX_LISTED_FINDINGS, type Step } from '#libs/scheduler';
import { PageOf, PageQuery } from '../http/paging.dto.js';
import { ANY_JSON, MayBeAbsent } from '../http/property.decorators.js';
import { AlertOfferDto } from './offers.dto.js';

const VIEWS: FindingView[] = ['open', 'aside', 'all'];
const SEVERITIES: Severity[] = ['urgent', 'info'];

export class FindingQuery extends PageQuery {
  @ApiPropertyOptional({
    enum: VIEWS,
    default: 'open',
    description: '`aside` has the snoozed and the dismissed.',
  })
  @IsIn(VIEWS)
  view: FindingView = 'open';

  @ApiPropertyOptional({ enum: SEVERITIES })
  @MayBeAbsent()
  @IsIn(SEVERITIES)
  severity?: Severity;
}

export class FindingDto implements FindingReport {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  watcherId!: string;

  @ApiProperty()
  key!: string;

  @ApiProperty({ enum: SEVERITIES })
  severity!: Severity;

  @ApiProperty({ type: String, nullable: true })
  kind!: string | null;

  @ApiProperty()
  title!: string;

  @ApiProperty({ description: "The owner's line, or the title if it has none." })
  line!: string;

  @ApiProperty({ type: String, nullable: true })
  subject!: string | null;

  @ApiProperty({ enum: ['open', 'snoozed', 'dismissed', 'muted', 'resolved'] })
  state!: FindingReport['state'];

  @ApiProperty()
  raisedAt!: Date;

  @ApiProperty()
  lastSeenAt!: Date;

  @ApiProperty({ type: Date, nullable: true })
  snoozedUntil!: Date | null;

  @ApiProperty({ type: [AlertOfferDto] })
  actions!: AlertOfferDto[];
}

export class FindingPageDto extends PageOf(FindingDto) {}

export class FindingIdsDto {
  @ApiProperty({ type: [String], minItems: 1, maxItems: MAX_LISTED_FINDINGS })
  @IsUUID(undefined, { each: true })
  @ArrayMaxSize(MAX_LISTED_FINDINGS)
  @ArrayNotEmpty()
  ids!: string[];
}

export class FindingCountDto {
  @ApiProperty({ description: 'How many of them were still open.' })
  count!: number;
}

class FindingStepDto implements Step {
  @ApiProperty()
  @IsUUID()
  findingId!: string;

  @ApiProperty()
  @IsInt()
  @Min(0)
  index!: number;

  @ApiPropertyOptional({
    description: 'As it was listed. The step is refused if the action has changed since.',
  })
  @MayBeAbsent()
  @IsString()
  revision?: string;

  @ApiPropertyOptional({ ...ANY_JSON, description: 'For a fill.' })
  @Allow()
  value?: unknown;
}

export class FindingStepsDto {
  @ApiProperty({ type: [FindingStepDto], minItems: 1, maxItems: MAX_LISTED_FINDINGS })
  @Type(() => FindingStepDto)
  @ValidateNested({ each: true })
  @IsObject({ each: true })
  @ArrayMaxSize(MAX_LISTED_FINDINGS)
  @ArrayNotEmpty()
  steps!: FindingStepDto[];
}

export class FindingQuestionDto {
  @ApiProperty()
  conversationId!: string;

  @ApiProperty()
  runId!: string;
}
