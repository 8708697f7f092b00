import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import {
  ArrayMaxSize,
  IsArray,
  IsBase64,
  IsBoolean,
  IsObject,
  IsString,
  MaxLength,
  ValidateNested,
} from 'class-validator';
import { IMPORT_OUTCOMES, type ImportOutcome, MAX_IMPORT_FILES } from '#libs/skills';
import { MayBeAbsent } from '../http/property.decorators.js';
import { SkillDto } from './skills.dto.js';

class ImportedFileDto {
  @ApiProperty({ description: "From the skill's folder, with forward slashes." })
  @IsString()
  path!: string;

  @ApiProperty({ format: 'byte' })
  @IsBase64()
  @IsString()
  base64!: string;

  @ApiPropertyOptional({ description: 'Unless set, true for a file that starts with `#!`.' })
  @MayBeAbsent()
  @IsBoolean()
  isExecutable?: boolean;
}

export class ImportSkillDto {
  @ApiProperty({ maxLength: 255, description: 'What its folder is called.' })
  @MaxLength(255)
  @IsString()
  folder!: string;

  @ApiProperty({ type: [ImportedFileDto], maxItems: MAX_IMPORT_FILES })
  @Type(() => ImportedFileDto)
  @ValidateNested({ each: true })
  @IsObject({ each: true })
  @ArrayMaxSize(MAX_IMPORT_FILES)
  @IsArray()
  files!: ImportedFileDto[];

  @ApiPropertyOptional({ description: "Makes it this agent's own." })
  @MayBeAbsent()
  @IsString()
  agentId?: string;

  @ApiPropertyOptional({ description: 'Without it, a different skill of that name answers 409.' })
  @MayBeAbsent()
  @IsBoolean()
  replace?: boolean;
}

export class ImportedSkillDto {
  @ApiProperty({ enum: IMPORT_OUTCOMES })
  outcome!: ImportOutcome;

  @ApiProperty()
  skill!: SkillDto;
}
