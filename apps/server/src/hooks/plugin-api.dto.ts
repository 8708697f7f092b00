import { applyDecorators } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Transform, Type } from 'class-transformer';
import {
  IsIn,
  IsInt,
  IsNumber,
  IsObject,
  IsOptional,
  IsString,
  Length,
  Matches,
  Max,
  MaxLength,
  Min,
  ValidateBy,
} from 'class-validator';
import { ITEM_KINDS, ITEM_LIMITS, LOG_LEVELS, type LogLevel } from '#libs/hooks';
import { PRIORITIES, type Priority } from '#libs/notifications';

const MAX_CONTEXT_LENGTH = 16_000;

function WholeNumber(minimum: number, maximum: number): PropertyDecorator {
  return applyDecorators(
    ApiPropertyOptional({ minimum, maximum }),
    Type(() => Number),
    IsInt(),
    Min(minimum),
    Max(maximum),
  );
}

function Text(maxLength: number): PropertyDecorator {
  return applyDecorators(ApiProperty({ type: String, maxLength }), IsString(), Length(1, maxLength));
}

function OptionalText(maxLength: number, description?: string): PropertyDecorator {
  return applyDecorators(
    ApiPropertyOptional({ type: String, maxLength, description }),
    IsOptional(),
    IsString(),
    MaxLength(maxLength),
  );
}

export class EmotionHistoryQuery {
  @WholeNumber(1, 30)
  days: number = 7;
}

export class RecentMemoriesQuery {
  @WholeNumber(1, 20)
  limit: number = 5;
}

export class UserFactsQuery {
  @Text(500)
  query!: string;

  @WholeNumber(1, 20)
  n: number = 8;

  @ApiPropertyOptional({ minimum: 0, maximum: 1 })
  @Type(() => Number)
  @IsNumber()
  @Min(0)
  @Max(1)
  min_similarity: number = 0.18;
}

export class MemoriesQuery extends UserFactsQuery {
  @WholeNumber(200, 2_000)
  max_text_chars: number = 600;
}

export class HookQuestionDto {
  @Text(32_000)
  prompt!: string;

  @OptionalText(8_000)
  system?: string;

  @OptionalText(200, 'An account that is bound to the plugin. Any other name is passed over.')
  model?: string;

  @WholeNumber(1, 4_096)
  max_tokens: number = 512;
}

export class QueueItemDto {
  @ApiProperty({ enum: ITEM_KINDS })
  @IsIn(ITEM_KINDS)
  kind!: (typeof ITEM_KINDS)[number];

  @Matches(/\S/, { message: 'summary must not be blank' })
  @Text(ITEM_LIMITS.summary)
  summary!: string;

  @OptionalText(ITEM_LIMITS.detail)
  detail?: string;

  @Text(ITEM_LIMITS.dedupeKey)
  dedupe_key!: string;

  @ApiPropertyOptional({ enum: PRIORITIES })
  @IsOptional()
  @IsIn(PRIORITIES)
  priority?: Priority;
}

export class HookLogDto {
  @ApiPropertyOptional({ enum: LOG_LEVELS })
  @Transform(({ value }: { value: unknown }) =>
    String(value)
      .toLowerCase()
      .replace(/^warn$/, 'warning'),
  )
  @IsIn(LOG_LEVELS)
  level: LogLevel = 'info';

  @Text(2_000)
  message!: string;

  @ApiPropertyOptional({ type: 'object', additionalProperties: true })
  @IsOptional()
  @ValidateBy(
    {
      name: 'isShort',
      validator: { validate: (value) => JSON.stringify(value).length <= MAX_CONTEXT_LENGTH },
    },
    { message: `context must be at most ${MAX_CONTEXT_LENGTH} characters of JSON` },
  )
  @IsObject()
  context?: object;
}
