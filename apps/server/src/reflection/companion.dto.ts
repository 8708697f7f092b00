import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import { IsBoolean, IsInt, IsObject, IsString, Max, Min } from 'class-validator';
import { HISTORY_DAYS } from '#libs/reflection';
import { PageOf } from '../http/paging.dto.js';
import { MayBeAbsent } from '../http/property.decorators.js';

const LEVELS = { type: 'object', additionalProperties: { type: 'number' } } as const;

class ReadingDto {
  @ApiProperty()
  mood!: string;

  @ApiProperty({ description: 'From 0 to 1, like each number here.' })
  moodScore!: number;

  @ApiProperty(LEVELS)
  emotions!: Record<string, number>;

  @ApiProperty(LEVELS)
  needs!: Record<string, number>;

  @ApiProperty()
  restlessness!: number;

  @ApiProperty()
  intensity!: number;

  @ApiProperty()
  coherence!: number;
}

export class CompanionDto extends ReadingDto {
  @ApiProperty({ type: Date, nullable: true })
  lastConversationAt!: Date | null;

  @ApiProperty({ description: 'Whether models are told of the companion tools.' })
  isOfferedToAgents!: boolean;
}

export class PastReadingDto extends ReadingDto {
  @ApiProperty()
  recordedAt!: Date;
}

export class CompanionHistoryQuery {
  @ApiPropertyOptional({ default: 7, minimum: 1, maximum: HISTORY_DAYS })
  @Type(() => Number)
  @IsInt()
  @Min(1)
  @Max(HISTORY_DAYS)
  days: number = 7;
}

export class CompanionChangesDto {
  @ApiProperty()
  @IsBoolean()
  isOfferedToAgents!: boolean;
}

export class NudgeRequestDto {
  @ApiProperty({ ...LEVELS, description: 'By emotion, each from -0.15 to 0.15.' })
  @IsObject()
  changes!: Record<string, number>;

  @ApiPropertyOptional()
  @MayBeAbsent()
  @IsString()
  reason?: string;
}

export class NudgeDto {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  at!: Date;

  @ApiProperty({ description: 'An agent, or `owner`.' })
  by!: string;

  @ApiProperty(LEVELS)
  changes!: Record<string, number>;

  @ApiProperty()
  reason!: string;
}

export class NudgePageDto extends PageOf(NudgeDto) {}
