import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsOptional, IsString, MaxLength } from 'class-validator';
import { type Reference, SKILL_KINDS, type SkillDetail, type SkillReport, type Standing } from '#libs/skills';
import { LimitQuery, PageOf } from '../http/paging.dto.js';
import { MayBeAbsent } from '../http/property.decorators.js';

const TEXT_OR_NULL = { type: String, nullable: true };

export class SkillQuery extends LimitQuery {
  @ApiPropertyOptional({ description: 'The `next` of the page before.' })
  @IsOptional()
  @IsString()
  cursor?: string;

  @ApiPropertyOptional({ maxLength: 200, description: 'Words that its id or description must hold.' })
  @IsOptional()
  @MaxLength(200)
  @IsString()
  q?: string;
}

export class ReferenceQuery {
  @ApiProperty({ description: "As the skill's `references` give it." })
  @IsString()
  name!: string;
}

export class CreateSkillDto {
  @ApiProperty({ maxLength: 64, description: 'Lowercase letters, digits and dashes.' })
  @IsString()
  name!: string;

  @ApiProperty({ description: 'When to use it.' })
  @IsString()
  description!: string;

  @ApiProperty({ description: 'The procedure, in Markdown.' })
  @IsString()
  body!: string;

  @ApiPropertyOptional({ description: "Makes it this agent's own. Without it, the skill is shared." })
  @MayBeAbsent()
  @IsString()
  agentId?: string;
}

export class SkillSourceDto {
  @ApiProperty({ description: 'The whole file.' })
  @IsString()
  source!: string;

  @ApiProperty({
    description: 'Of the text that was edited. If the file has changed since, the answer is 409.',
  })
  @IsString()
  version!: string;
}

class StandingDto implements Standing {
  @ApiProperty()
  agentId!: string;

  @ApiProperty({ description: 'Its file names the skill, so it is held back without it.' })
  needsIt!: boolean;

  @ApiProperty({ ...TEXT_OR_NULL, description: 'Null when the agent has the skill.' })
  whyNot!: string | null;
}

export class SkillDto implements SkillReport {
  @ApiProperty({ description: '`name`, `name@agent` or `plugin::name`.' })
  id!: string;

  @ApiProperty()
  name!: string;

  @ApiProperty()
  description!: string;

  @ApiProperty({ enum: SKILL_KINDS })
  kind!: SkillReport['kind'];

  @ApiProperty({ ...TEXT_OR_NULL, description: 'The agent whose own it is.' })
  agentId!: string | null;

  @ApiProperty(TEXT_OR_NULL)
  plugin!: string | null;

  @ApiProperty({ ...TEXT_OR_NULL, description: "From Steward's home. Null for a plugin's skill." })
  file!: string | null;

  @ApiProperty({ type: [String], description: 'What an agent must be granted to have it.' })
  tools!: string[];

  @ApiProperty({ type: [String] })
  warnings!: string[];

  @ApiProperty({ ...TEXT_OR_NULL, description: 'Why it cannot be read: file, line and reason.' })
  problem!: string | null;

  @ApiProperty({ type: [StandingDto] })
  readers!: StandingDto[];
}

export class SkillPageDto extends PageOf(SkillDto) {}

class ReferenceDto implements Reference {
  @ApiProperty()
  name!: string;

  @ApiProperty({ description: 'Empty for a plain file.' })
  description!: string;
}

export class SkillDetailDto extends SkillDto implements SkillDetail {
  @ApiProperty()
  body!: string;

  @ApiProperty({ type: [ReferenceDto] })
  references!: ReferenceDto[];

  @ApiProperty({
    ...TEXT_OR_NULL,
    description: "Null for a plugin's skill, and for a file that is not text.",
  })
  source!: string | null;

  @ApiProperty()
  version!: string;
}

export class ReferenceTextDto {
  @ApiProperty()
  text!: string;
}
