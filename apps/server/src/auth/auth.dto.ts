import { ApiProperty } from '@nestjs/swagger';
import { IsString, Matches, MaxLength } from 'class-validator';
import type { ApiToken, SignInLink } from '#libs/owner';
import { PageOf } from '../http/paging.dto.js';

export class SignInDto {
  @ApiProperty({ description: 'The last part of a sign-in link.' })
  @MaxLength(200)
  @IsString()
  secret!: string;
}

export class SignInLinkDto implements SignInLink {
  @ApiProperty()
  url!: string;

  @ApiProperty({ type: Date, nullable: true })
  expiresAt!: Date | null;
}

export class CreateApiTokenDto {
  @ApiProperty({ description: 'What will use it.', maxLength: 80 })
  @MaxLength(80)
  @Matches(/\S/, { message: 'name must say what will use the token' })
  name!: string;
}

export class ApiTokenDto implements ApiToken {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  name!: string;

  @ApiProperty()
  createdAt!: Date;

  @ApiProperty({ type: Date, nullable: true })
  lastUsedAt!: Date | null;
}

export class NewApiTokenDto extends ApiTokenDto {
  @ApiProperty({ description: 'Shown in this reply and never again.' })
  token!: string;
}

export class ApiTokenPageDto extends PageOf(ApiTokenDto) {}
