import { ApiProperty, IntersectionType, PickType } from '@nestjs/swagger';
import { IsString, Length, Matches } from 'class-validator';
import type { EmbeddingChoice, EmbeddingStatus, FoundEntry, SearchResult } from '#libs/memory';
import { ACCOUNT_NAME } from '#libs/models';
import { LimitQuery } from '../http/paging.dto.js';
import { MemoryDto, MemoryQuery } from './memory.dto.js';

export class MemorySearchQuery extends IntersectionType(
  LimitQuery,
  PickType(MemoryQuery, ['type', 'agentId']),
) {
  @ApiProperty()
  @Length(1, 500)
  @IsString()
  q!: string;
}

export class FoundMemoryDto extends MemoryDto implements FoundEntry {
  @ApiProperty({
    description: 'From 0 to 1: the cosine, or the share of the words that it holds if that is more.',
  })
  similarity!: number;
}

export class MemorySearchDto implements SearchResult {
  @ApiProperty({ type: [FoundMemoryDto], description: 'Best first.' })
  items!: FoundMemoryDto[];

  @ApiProperty()
  isByMeaning!: boolean;

  @ApiProperty({
    type: String,
    nullable: true,
    description: 'Why only words were matched, though a model is chosen.',
  })
  problem!: string | null;
}

export class EmbeddingChoiceDto implements EmbeddingChoice {
  @ApiProperty()
  @Matches(ACCOUNT_NAME, { message: "account must be an account's name" })
  account!: string;

  @ApiProperty()
  @Matches(/^\P{Cc}{1,200}$/u, { message: "model must be a model's name" })
  model!: string;
}

export class EmbeddingStatusDto implements EmbeddingStatus {
  @ApiProperty({ type: EmbeddingChoiceDto, nullable: true })
  choice!: EmbeddingChoiceDto | null;

  @ApiProperty()
  entries!: number;

  @ApiProperty()
  embedded!: number;

  @ApiProperty({ description: 'Entries that the model would not take. They are found by their words.' })
  refused!: number;

  @ApiProperty({ type: String, nullable: true })
  problem!: string | null;

  @ApiProperty({ type: Date, nullable: true })
  retryAt!: Date | null;
}
