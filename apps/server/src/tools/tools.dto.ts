import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Allow } from 'class-validator';
import type { Json } from '#libs/kernel';
import type { Tier } from '#libs/plugin-sdk';
import { ANY_JSON } from '../http/property.decorators.js';

export class ToolDto {
  @ApiProperty()
  name!: string;

  @ApiProperty({ enum: ['auto', 'gated', 'session', 'draft'] })
  tier!: Tier;

  @ApiProperty()
  plugin!: string;

  @ApiProperty()
  description!: string;

  @ApiProperty({ description: 'No agent can be granted it.' })
  ownerOnly!: boolean;

  @ApiProperty({ type: 'object', additionalProperties: true })
  inputSchema!: Record<string, unknown>;
}

export class ToolCallBodyDto {
  @ApiPropertyOptional({ type: 'object', additionalProperties: true })
  @Allow()
  args?: Json;
}

export class ToolOutcomeDto {
  @ApiProperty()
  ok!: boolean;

  @ApiPropertyOptional(ANY_JSON)
  output?: unknown;

  @ApiPropertyOptional({ example: 'approval-required' })
  reason?: string;

  @ApiPropertyOptional()
  message?: string;

  @ApiPropertyOptional({ description: 'The approval that the call is waiting for.' })
  actionId?: string;
}
