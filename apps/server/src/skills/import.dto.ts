import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import {
  ArrayMaxSize,
  IsArray,
  ValidateBy,
  IsBoolean,
  IsObject,
  IsString,
  MaxLength,
  ValidateNested,
} from 'class-validator';
import { IMPORT_OUTCOMES, type ImportOutcome, MAX_IMPORT_FILES } from '#libs/skills';
import { MayBeAbsent } from '../http/property.decorators.js';
import { SkillDto } from './skills.dto.js';

/** `IsBase64` matches the whole text against a pattern, which can overflow the stack at some megabytes. */
function IsLongBase64(): PropertyDecorator {
  return ValidateBy({
    name: 'isBase64',
    validator: {
      validate: (text) => typeof text === 'string' && text.length % 4 === 0 && !/[^A-Za-z0-9+/=]/.test(text),
      defaultMessage: () => '$property must be base64 encoded',
    },
  });
}

class ImportedFileDto {
  @ApiProperty({ description: "From the skill's folder, with forward slashes." })
  @IsString()
  path!: string;

  @ApiProperty({ format: 'byte' })
  @IsLongBase64()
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
