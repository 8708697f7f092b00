import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import { IsInt, IsNumber, IsOptional, Max, Min } from 'class-validator';
import type { SpendLimits, SpendReport, UsageTotals } from '#libs/models';

const MAX_DAYS = 366;
const MAX_DAILY_USD = 1_000_000;
const MAX_DAILY_TOKENS = 1_000_000_000_000;

export class SpendQuery {
  @ApiPropertyOptional({ type: Number, default: 30, minimum: 1, maximum: MAX_DAYS })
  @Type(() => Number)
  @Max(MAX_DAYS)
  @Min(1)
  @IsInt()
  days: number = 30;
}

export class SpendLimitsDto implements SpendLimits {
  @ApiProperty({ description: 'Dollars a day, for models with a known price.' })
  dailyUsd!: number;

  @ApiProperty({ description: 'Tokens a day, for the other models.' })
  dailyTokens!: number;
}

export class UpdateSpendLimitsDto implements Partial<SpendLimits> {
  @ApiPropertyOptional({ minimum: 0, maximum: MAX_DAILY_USD })
  @IsOptional()
  @Max(MAX_DAILY_USD)
  @Min(0)
  @IsNumber()
  dailyUsd?: number;

  @ApiPropertyOptional({ minimum: 0, maximum: MAX_DAILY_TOKENS })
  @IsOptional()
  @Max(MAX_DAILY_TOKENS)
  @Min(0)
  @IsInt()
  dailyTokens?: number;
}

class UsageTotalsDto implements UsageTotals {
  @ApiProperty()
  calls!: number;

  @ApiProperty()
  inputTokens!: number;

  @ApiProperty({ description: 'The part of the input that providers read from their caches.' })
  cachedTokens!: number;

  @ApiProperty()
  outputTokens!: number;

  @ApiProperty({ description: 'What counts against `dailyUsd`.' })
  costUsd!: number;

  @ApiProperty({ description: 'What counts against `dailyTokens`.' })
  unpricedTokens!: number;
}

class DaySpendDto extends UsageTotalsDto {
  @ApiProperty({ description: "YYYY-MM-DD, in the owner's zone." })
  day!: string;
}

class AgentSpendDto extends UsageTotalsDto {
  @ApiProperty({
    description:
      'An agent, `plugin:<name>`, `steward:reflection`, `steward:memory` for embeddings, or `owner` for tests of accounts.',
  })
  agentId!: string;
}

export class SpendDto implements SpendReport {
  @ApiProperty({ type: SpendLimitsDto })
  limits!: SpendLimitsDto;

  @ApiProperty({ type: DaySpendDto })
  today!: DaySpendDto;

  @ApiProperty({ type: [DaySpendDto], description: 'Every day of the period, oldest first.' })
  days!: DaySpendDto[];

  @ApiProperty({ type: [AgentSpendDto], description: 'Over the whole period, the costliest first.' })
  agents!: AgentSpendDto[];
}
