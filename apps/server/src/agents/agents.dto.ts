import { ApiProperty, ApiPropertyOptional, PartialType } from '@nestjs/swagger';
import { IsArray, IsBoolean, IsInt, IsObject, IsOptional, IsString } from 'class-validator';
import type { SettingsChanges } from '#libs/tool-settings';
import { MayBeAbsent } from '../http/property.decorators.js';

const OPTIONAL_TEXT = { type: String, nullable: true };

/** The keys of an agent's file, which has the last word on their values. Null removes a key. */
export class AgentSettingsDto {
  @ApiProperty()
  @IsString()
  name!: string;

  @ApiProperty()
  @IsString()
  description!: string;

  @ApiProperty({ description: 'The body of the file, in Markdown.' })
  @IsString()
  persona!: string;

  @ApiProperty({
    type: [String],
    description: 'The grant: plugins, tools and globs. A trailing `?` marks one optional.',
  })
  @IsString({ each: true })
  @IsArray()
  tools!: string[];

  @ApiPropertyOptional({ description: 'The id, unless set.' })
  @MayBeAbsent()
  @IsString()
  handle?: string;

  @ApiPropertyOptional({ type: [String] })
  @MayBeAbsent()
  @IsString({ each: true })
  @IsArray()
  roles?: string[];

  @ApiPropertyOptional({ type: [String], description: 'Skills by name. `*` is those that reach it unnamed.' })
  @MayBeAbsent()
  @IsString({ each: true })
  @IsArray()
  skills?: string[];

  @ApiPropertyOptional({ ...OPTIONAL_TEXT, description: 'Without it, the default account.' })
  @IsOptional()
  @IsString()
  account?: string | null;

  @ApiPropertyOptional(OPTIONAL_TEXT)
  @IsOptional()
  @IsString()
  provider?: string | null;

  @ApiPropertyOptional(OPTIONAL_TEXT)
  @IsOptional()
  @IsString()
  model?: string | null;

  @ApiPropertyOptional({ ...OPTIONAL_TEXT, description: '`on` or `off`.' })
  @IsOptional()
  @IsString()
  thinking?: string | null;

  @ApiPropertyOptional({ type: Number, nullable: true })
  @IsOptional()
  @IsInt()
  maxTurns?: number | null;

  @ApiPropertyOptional({ ...OPTIONAL_TEXT, description: '`mirror`, or a language tag.' })
  @IsOptional()
  @IsString()
  language?: string | null;

  @ApiPropertyOptional({ ...OPTIONAL_TEXT, description: '`3h`, `1d`, `1w` or `never`.' })
  @IsOptional()
  @IsString()
  idleRollover?: string | null;

  @ApiPropertyOptional({ type: Boolean, nullable: true, description: 'New chats open with this agent.' })
  @IsOptional()
  @IsBoolean()
  default?: boolean | null;

  @ApiPropertyOptional(OPTIONAL_TEXT)
  @IsOptional()
  @IsString()
  intro?: string | null;

  @ApiPropertyOptional({ type: [String] })
  @MayBeAbsent()
  @IsString({ each: true })
  @IsArray()
  starters?: string[];

  @ApiPropertyOptional({ ...OPTIONAL_TEXT, description: 'An emoji.' })
  @IsOptional()
  @IsString()
  avatar?: string | null;

  @ApiPropertyOptional({ ...OPTIONAL_TEXT, example: '#2f9e44' })
  @IsOptional()
  @IsString()
  accent?: string | null;
}

class AgentEditDto extends AgentSettingsDto {
  @ApiPropertyOptional({
    type: 'object',
    additionalProperties: { type: 'object', additionalProperties: true },
    description: "By plugin, settings that replace the agent's. They are checked and saved with the grant.",
  })
  @MayBeAbsent()
  @IsObject()
  toolSettings?: SettingsChanges;
}

export class CreateAgentDto extends AgentEditDto {
  @ApiProperty({ description: 'Kebab-case. It names the folder.' })
  @IsString()
  id!: string;
}

export class UpdateAgentDto extends PartialType(AgentEditDto, { skipNullProperties: true }) {}

export class AgentSourceDto {
  @ApiProperty({ description: 'The whole of agent.md.' })
  @IsString()
  source!: string;
}

export class AgentDto {
  @ApiProperty()
  id!: string;

  @ApiProperty({ description: 'The id, when the file cannot be read.' })
  name!: string;

  @ApiProperty({ enum: ['ready', 'held-back'] })
  state!: 'ready' | 'held-back';

  @ApiProperty({ ...OPTIONAL_TEXT, description: 'Why it is held back.' })
  problem!: string | null;

  @ApiProperty({ ...OPTIONAL_TEXT, description: 'Why no model account would answer for it.' })
  modelProblem!: string | null;

  @ApiProperty({ type: [String], description: 'Plugins in its grant that are switched off.' })
  disabledPlugins!: string[];

  @ApiProperty({ ...OPTIONAL_TEXT, description: 'The account that it speaks through now.' })
  account!: string | null;

  @ApiProperty(OPTIONAL_TEXT)
  model!: string | null;

  @ApiProperty({ type: [String], description: 'The tools that its grant reaches now.' })
  grantedTools!: string[];

  @ApiProperty({ type: AgentSettingsDto, nullable: true, description: 'Null when the file cannot be read.' })
  settings!: AgentSettingsDto | null;
}

export class AgentDetailDto extends AgentDto {
  @ApiProperty({ description: 'The whole of agent.md.' })
  source!: string;
}
