import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import {
  Allow,
  ArrayMaxSize,
  ArrayNotEmpty,
  IsArray,
  IsBoolean,
  IsIn,
  IsObject,
  IsOptional,
  IsString,
  MaxLength,
  ValidateNested,
} from 'class-validator';
import { ANY_JSON } from '../http/property.decorators.js';

const ROLES = ['system', 'developer', 'user', 'assistant', 'tool'] as const;

export class ChatMessageDto {
  @ApiProperty({ enum: ROLES })
  @IsIn(ROLES)
  role!: (typeof ROLES)[number];

  @ApiPropertyOptional({ ...ANY_JSON, description: 'Text, or a list of `text` and `image_url` parts.' })
  @Allow()
  content?: unknown;
}

/** Other fields, such as `temperature` and `tools`, are ignored: the agent's file decides those. */
export class ChatCompletionDto {
  @ApiProperty({ description: "An agent's id." })
  @MaxLength(64)
  @IsString()
  model!: string;

  @ApiProperty({ type: [ChatMessageDto], maxItems: 1_000 })
  @Type(() => ChatMessageDto)
  @ValidateNested({ each: true })
  @IsObject({ each: true })
  @ArrayMaxSize(1_000)
  @ArrayNotEmpty()
  @IsArray()
  messages!: ChatMessageDto[];

  @ApiPropertyOptional()
  @IsOptional()
  @IsBoolean()
  stream?: boolean;

  @ApiPropertyOptional({ type: 'object', properties: { include_usage: { type: 'boolean' } } })
  @IsOptional()
  @IsObject()
  stream_options?: { include_usage?: boolean };

  @ApiPropertyOptional({
    maxLength: 256,
    description: 'Names a conversation that Steward keeps and continues.',
  })
  @IsOptional()
  @MaxLength(256)
  @IsString()
  user?: string;
}
