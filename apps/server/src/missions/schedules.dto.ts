import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import { IsInt, IsOptional, IsString, Max, MaxLength, Min } from 'class-validator';
import type { SchedulePreview, Suggestion } from '#libs/scheduler';

const MAX_COUNT = 1_000;

export class PreviewQuery {
  @ApiProperty({ example: '30 7 * * 1-5' })
  @MaxLength(200)
  @IsString()
  cron!: string;

  @ApiPropertyOptional({ description: "The owner's, when absent." })
  @IsOptional()
  @MaxLength(64)
  @IsString()
  timezone?: string;

  @ApiPropertyOptional({ description: "An ISO time. Without an offset, it is read in the schedule's zone." })
  @IsOptional()
  @MaxLength(40)
  @IsString()
  from?: string;

  @ApiPropertyOptional({ default: 3, minimum: 1, maximum: MAX_COUNT })
  @IsOptional()
  @Type(() => Number)
  @Max(MAX_COUNT)
  @Min(1)
  @IsInt()
  count?: number;
}

export class SchedulePreviewDto implements SchedulePreview {
  @ApiProperty()
  inWords!: string;

  @ApiProperty()
  zone!: string;

  @ApiProperty({ type: [Date] })
  nextRuns!: Date[];
}

export class SuggestionSelectionDto {
  @ApiPropertyOptional()
  @IsOptional()
  @MaxLength(64)
  @IsString()
  plugin?: string;

  @ApiPropertyOptional()
  @IsOptional()
  @MaxLength(200)
  @IsString()
  id?: string;
}

export class SuggestionDto implements Suggestion {
  @ApiProperty()
  plugin!: string;

  @ApiProperty()
  id!: string;

  @ApiProperty()
  name!: string;

  @ApiProperty()
  prompt!: string;

  @ApiProperty({ enum: ['available', 'present', 'added', 'skipped'] })
  state!: Suggestion['state'];

  @ApiProperty({ description: 'Its schedule in words, or why it is skipped.' })
  note!: string;
}
