import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsOptional, IsString, MaxLength } from 'class-validator';
import type { Profile, ProfileChanges } from '#libs/owner';

export class ProfileDto implements Profile {
  @ApiProperty()
  name!: string;

  @ApiProperty()
  timezone!: string;

  @ApiProperty({ type: String, nullable: true })
  language!: string | null;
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
}
