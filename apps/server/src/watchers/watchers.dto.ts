import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import type { WatcherReport } from '#libs/scheduler';

export class WatcherDto implements WatcherReport {
  @ApiProperty()
  id!: string;

  @ApiProperty({ description: 'Its plugin, or the part of Steward that it belongs to.' })
  owner!: string;

  @ApiProperty({ enum: ['sentinel', 'source'] })
  kind!: WatcherReport['kind'];

  @ApiProperty()
  description!: string;

  @ApiProperty({ description: 'In seconds.' })
  every!: number;

  @ApiProperty({ example: 'every 6 hours' })
  period!: string;

  @ApiProperty()
  isPaused!: boolean;

  @ApiProperty()
  isRunning!: boolean;

  @ApiProperty({ type: Date, nullable: true, description: 'Null while it is paused.' })
  nextDueAt!: Date | null;

  @ApiProperty({ type: Date, nullable: true })
  lastRunAt!: Date | null;

  @ApiProperty({ type: Number, nullable: true })
  lastDurationMs!: number | null;

  @ApiProperty({ type: String, nullable: true })
  lastError!: string | null;

  @ApiProperty({ description: 'In a row.' })
  failures!: number;

  @ApiProperty({ type: Boolean, nullable: true, description: 'Null for one that has no watch.' })
  isWatching!: boolean | null;

  @ApiProperty({ type: String, nullable: true })
  watchError!: string | null;

  @ApiProperty()
  openFindings!: number;
}

export class WatcherRunDto {
  @ApiProperty()
  ok!: boolean;

  @ApiPropertyOptional()
  error?: string;
}
