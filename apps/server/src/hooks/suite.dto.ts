import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsOptional, IsString, MaxLength } from 'class-validator';
import { HOOK_TYPES, type HookType } from '#libs/plugin-guest';

const STATUSES = ['passed', 'failed', 'skipped'] as const;

export class RunSuiteDto {
  @ApiPropertyOptional({ description: "An installed hook plugin. Without one, Steward's own suite runs." })
  @IsOptional()
  @IsString()
  @MaxLength(100)
  plugin?: string;
}

export class SuiteResultDto {
  @ApiProperty()
  hook!: string;

  @ApiProperty({ enum: HOOK_TYPES })
  type!: HookType;

  @ApiProperty({ enum: STATUSES })
  status!: (typeof STATUSES)[number];

  @ApiProperty({ type: String, nullable: true, description: 'Why it failed or was skipped.' })
  detail!: string | null;

  @ApiProperty()
  durationMs!: number;
}

export class SuiteReportDto {
  @ApiProperty()
  plugin!: string;

  @ApiProperty()
  passed!: number;

  @ApiProperty()
  failed!: number;

  @ApiProperty()
  total!: number;

  @ApiProperty({ type: [SuiteResultDto] })
  results!: SuiteResultDto[];

  @ApiProperty({ type: String, nullable: true })
  note!: string | null;
}
