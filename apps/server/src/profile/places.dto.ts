import { ApiProperty, ApiPropertyOptional, PartialType, PickType } from '@nestjs/swagger';
import { IsNumber, IsOptional, IsString, Matches, Max, MaxLength, Min } from 'class-validator';
import type { PlaceDraft, Town } from '#libs/owner';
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

export class TownDto
  extends PickType(PlaceDto, ['label', 'name', 'latitude', 'longitude', 'timezone'])
  implements Town {}

export class TownQuery {
  @ApiProperty({ minLength: 2, maxLength: 100, description: 'A town or a postal code.' })
  @Matches(/\S.*\S/, { message: 'name must have at least two characters' })
  @MaxLength(100)
  @IsString()
  name!: string;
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
