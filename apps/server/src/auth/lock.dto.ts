import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsInt, IsOptional, Matches, Max, Min } from 'class-validator';
import type { LockSettings, LockStatus } from '#libs/owner';
import { MayBeAbsent } from '../http/property.decorators.js';

const PIN = /^\d{4,12}$/;
const PIN_RULE = { message: 'A PIN is 4 to 12 digits' };
const MAX_IDLE_MINUTES = 1440;

export class LockStatusDto implements LockStatus {
  @ApiProperty()
  hasPin!: boolean;

  @ApiProperty({ type: Number, nullable: true })
  idleMinutes!: number | null;

  @ApiProperty({ description: 'Of the browser that asks. Never true of a token.' })
  isLocked!: boolean;

  @ApiProperty({ type: Number, nullable: true, description: 'If this browser is left alone.' })
  locksInMs!: number | null;
}

export class LockSettingsDto implements LockSettings {
  @ApiPropertyOptional({ pattern: PIN.source })
  @MayBeAbsent()
  @Matches(PIN, PIN_RULE)
  pin?: string;

  @ApiPropertyOptional({ type: Number, nullable: true, minimum: 1, maximum: MAX_IDLE_MINUTES })
  @IsOptional()
  @Min(1)
  @Max(MAX_IDLE_MINUTES)
  @IsInt()
  idleMinutes?: number | null;
}

export class UnlockDto {
  @ApiProperty({ pattern: PIN.source })
  @Matches(PIN, PIN_RULE)
  pin!: string;
}
