import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsIn, IsOptional, IsString, MaxLength, ValidateIf } from 'class-validator';
import type { MemoryEntry, MemoryFilter } from '#libs/memory';
import type { MemoryScope, UntrustedKind, UntrustedSource } from '#libs/plugin-sdk';
import { PageOf, PageQuery } from '../http/paging.dto.js';

const SCOPES: MemoryScope[] = ['private', 'shared'];
const TYPES: MemoryFilter['type'][] = ['note', 'preference'];

const isGiven = (_dto: unknown, value: unknown): boolean => value !== undefined;

export class MemoryQuery extends PageQuery implements MemoryFilter {
  @ApiPropertyOptional({ description: 'Words that must all be present.' })
  @IsOptional()
  @MaxLength(500)
  @IsString()
  q?: string;

  @ApiPropertyOptional({ enum: TYPES })
  @IsOptional()
  @IsIn(TYPES)
  type?: MemoryFilter['type'];

  @ApiPropertyOptional({ description: 'Who wrote it: an agent, or `owner`.' })
  @IsOptional()
  @MaxLength(100)
  @IsString()
  agentId?: string;
}

export class AddMemoryDto {
  @ApiProperty()
  @IsString()
  text!: string;

  @ApiPropertyOptional({ description: 'Makes it a preference.' })
  @ValidateIf(isGiven)
  @IsString()
  key?: string;
}

export class CorrectMemoryDto {
  @ApiPropertyOptional({ description: 'Saving the text also clears `untrusted`.' })
  @ValidateIf(isGiven)
  @IsString()
  text?: string;

  @ApiPropertyOptional({ enum: SCOPES })
  @IsOptional()
  @IsIn(SCOPES)
  scope?: MemoryScope;
}

export class MemorySourceDto implements UntrustedSource {
  @ApiProperty({ type: String })
  kind!: UntrustedKind;

  @ApiProperty()
  tool!: string;
}

export class MemoryDto implements MemoryEntry {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  kind!: string;

  @ApiProperty({ type: String, nullable: true, description: 'Set for a preference.' })
  key!: string | null;

  @ApiProperty()
  text!: string;

  @ApiProperty({ enum: SCOPES })
  scope!: MemoryScope;

  @ApiProperty()
  agentId!: string;

  @ApiProperty({ type: String, nullable: true })
  conversationId!: string | null;

  @ApiProperty({ type: String, nullable: true })
  runId!: string | null;

  @ApiProperty({ type: [MemorySourceDto], description: 'What was in view when it was written.' })
  untrusted!: MemorySourceDto[];

  @ApiProperty()
  createdAt!: Date;

  @ApiProperty({ type: Date, nullable: true })
  correctedAt!: Date | null;
}

export class MemoryPageDto extends PageOf(MemoryDto) {}
