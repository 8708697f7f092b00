import { ApiProperty, ApiPropertyOptional, PartialType } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import { IsIn, IsObject, IsOptional, IsString, MaxLength, ValidateNested } from 'class-validator';
import type { Profile, ProfileChanges } from '#libs/owner';
import type { OwnerFormats } from '#libs/plugin-sdk';
import { MayBeAbsent } from '../http/property.decorators.js';

const TIME_FORMATS = ['12h', '24h'];
const DATE_FORMATS = ['short', 'long', 'iso'];

class FormatsDto implements OwnerFormats {
  @ApiProperty({ type: String, enum: TIME_FORMATS, nullable: true, description: 'Null is automatic.' })
  @IsIn(TIME_FORMATS)
  time!: OwnerFormats['time'];

  @ApiProperty({ type: String, enum: DATE_FORMATS, nullable: true, description: 'Null is automatic.' })
  @IsIn(DATE_FORMATS)
  date!: OwnerFormats['date'];
}

class UpdateFormatsDto extends PartialType(FormatsDto) {}

export class ProfileDto implements Profile {
  @ApiProperty()
  name!: string;

  @ApiProperty()
  timezone!: string;

  @ApiProperty({ type: String, nullable: true })
  language!: string | null;

  @ApiProperty()
  formats!: FormatsDto;
}

export class UpdateProfileDto implements ProfileChanges {
  @ApiPropertyOptional({ type: String, nullable: true, maxLength: 80 })
  @IsOptional()
  @MaxLength(80)
  @IsString()
  name?: string | null;

  @ApiPropertyOptional({
    type: String,
    nullable: true,
    description: 'An IANA zone. Null follows STEWARD_TZ.',
  })
  @IsOptional()
  @MaxLength(64)
  @IsString()
  timezone?: string | null;

  @ApiPropertyOptional({
    type: String,
    nullable: true,
    description: 'A BCP 47 tag. Null follows the message.',
  })
  @IsOptional()
  @MaxLength(35)
  @IsString()
  language?: string | null;

  @ApiPropertyOptional()
  @MayBeAbsent()
  @ValidateNested()
  @IsObject()
  @Type(() => UpdateFormatsDto)
  formats?: UpdateFormatsDto;
}
