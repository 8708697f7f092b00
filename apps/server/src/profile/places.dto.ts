import { ApiProperty, ApiPropertyOptional, PartialType } from '@nestjs/swagger';
import { IsNumber, IsOptional, IsString, Max, MaxLength, Min } from 'class-validator';
import type { PlaceDraft } from '#libs/owner';
import type { OwnerPlace } from '#libs/plugin-sdk';

export class PlaceDto implements OwnerPlace {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  label!: string;

  @ApiProperty({ type: String, nullable: true })
  address!: string | null;

  @ApiProperty()
  name!: string;

  @ApiProperty()
  latitude!: number;

  @ApiProperty()
  longitude!: number;

  @ApiProperty({ type: String, nullable: true })
  timezone!: string | null;
}

export class AddPlaceDto implements PlaceDraft {
  @ApiProperty({ maxLength: 60 })
  @MaxLength(60)
  @IsString()
  label!: string;

  @ApiPropertyOptional({ type: String, nullable: true, maxLength: 300 })
  @IsOptional()
  @MaxLength(300)
  @IsString()
  address?: string | null;

  @ApiPropertyOptional({ type: String, nullable: true, maxLength: 200, description: 'The town or area.' })
  @IsOptional()
  @MaxLength(200)
  @IsString()
  name?: string | null;

  @ApiProperty({ minimum: -90, maximum: 90 })
  @Min(-90)
  @Max(90)
  @IsNumber()
  latitude!: number;

  @ApiProperty({ minimum: -180, maximum: 180 })
  @Min(-180)
  @Max(180)
  @IsNumber()
  longitude!: number;

  @ApiPropertyOptional({ type: String, nullable: true, description: 'An IANA zone.' })
  @IsOptional()
  @MaxLength(64)
  @IsString()
  timezone?: string | null;
}

export class UpdatePlaceDto extends PartialType(AddPlaceDto, { skipNullProperties: false }) {}
