import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsIn, IsOptional, IsString, Matches, MaxLength } from 'class-validator';
import { LOG_LEVELS, LOG_STEPS, type LogLevel } from '#libs/hooks';
import { LimitQuery, PageOf } from '../http/paging.dto.js';
import { ANY_JSON } from '../http/property.decorators.js';

export class LogQuery extends LimitQuery {
  @ApiPropertyOptional({ description: 'The `next` of the page before.' })
  @IsOptional()
  @Matches(/^\d{1,18}$/, { message: 'cursor must be the next of an earlier page' })
  cursor?: string;

  @ApiPropertyOptional()
  @IsOptional()
  @IsString()
  @MaxLength(100)
  plugin?: string;

  @ApiPropertyOptional({ enum: LOG_LEVELS, description: 'The least serious that is listed.' })
  @IsOptional()
  @IsIn(LOG_LEVELS)
  level?: LogLevel;
}

export class LogLineDto {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  plugin!: string;

  @ApiProperty({ type: String, nullable: true })
  hook!: string | null;

  @ApiProperty({ enum: LOG_STEPS, description: "A line of the step `log` is the plugin's own." })
  step!: (typeof LOG_STEPS)[number];

  @ApiProperty({ enum: LOG_LEVELS })
  level!: LogLevel;

  @ApiProperty()
  message!: string;

  @ApiProperty(ANY_JSON)
  context!: unknown;

  @ApiProperty()
  createdAt!: Date;
}

export class LogPageDto extends PageOf(LogLineDto) {}
