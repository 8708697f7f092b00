import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsArray, IsOptional, IsString, MaxLength } from 'class-validator';
import type { PageRequest } from '#libs/kernel';
import type { SecretBinding, SecretOutcome, SecretRule } from '#libs/plugin-sdk';
import { SECRET_RULES } from '#libs/secrets';
import { LimitQuery, PageOf, PageQuery } from '../http/paging.dto.js';
import { ANY_JSON, MayBeAbsent } from '../http/property.decorators.js';

const OUTCOMES: SecretOutcome[] = ['delivered', 'held', 'pending', 'refused', 'failed'];
const MAX_NAME_LENGTH = 200;

export class SecretsQuery extends LimitQuery implements PageRequest {
  @ApiPropertyOptional({ description: 'The `next` of the page before.' })
  @IsOptional()
  @MaxLength(MAX_NAME_LENGTH)
  @IsString()
  cursor?: string;
}

export class SecretUsesQuery extends PageQuery {
  @ApiPropertyOptional({ description: 'Only the uses of this secret, under any name that it has had.' })
  @IsOptional()
  @IsString()
  secret?: string;

  @ApiPropertyOptional()
  @IsOptional()
  @MaxLength(MAX_NAME_LENGTH)
  @IsString()
  plugin?: string;
}

/** Checked by the secrets library, which holds a plugin's bindings to the same rules. */
export class SecretBindingDto implements SecretBinding {
  @ApiProperty({ example: 'http.header' })
  kind!: string;

  @ApiProperty({ ...ANY_JSON, description: 'What the destination makes of it. Up to 4 KiB.' })
  target!: unknown;

  @ApiProperty({ enum: SECRET_RULES })
  rule!: SecretRule;
}

export class SecretValueDto {
  @ApiProperty({ description: 'No route returns it.' })
  @IsString()
  value!: string;
}

export class AddSecretDto extends SecretValueDto {
  @ApiProperty()
  @IsString()
  name!: string;

  @ApiPropertyOptional({ type: [SecretBindingDto] })
  @MayBeAbsent()
  @IsArray()
  bindings?: SecretBindingDto[];
}

export class RenameSecretDto {
  @ApiProperty()
  @IsString()
  to!: string;
}

export class RebindSecretDto {
  @ApiProperty({ type: [SecretBindingDto], description: 'The first that covers a use decides its rule.' })
  @IsArray()
  bindings!: SecretBindingDto[];
}

export class BindingReportDto extends SecretBindingDto {
  @ApiProperty({
    enum: SECRET_RULES,
    nullable: true,
    description: "The stricter of `rule` and the destination's own. Null while no plugin offers the kind.",
  })
  ruleInForce!: SecretRule | null;

  @ApiProperty({ type: String, nullable: true, description: "The target in the destination's own words." })
  where!: string | null;

  @ApiProperty({ type: Date, nullable: true })
  firstApprovedAt!: Date | null;

  @ApiProperty()
  heldByPlugin!: boolean;
}

export class SecretUseDto {
  @ApiProperty()
  id!: string;

  @ApiProperty({ description: 'Its name at the time.' })
  secret!: string;

  @ApiProperty()
  plugin!: string;

  @ApiProperty()
  kind!: string;

  @ApiProperty(ANY_JSON)
  target!: unknown;

  @ApiProperty({ type: String, nullable: true })
  agentId!: string | null;

  @ApiProperty({ enum: OUTCOMES })
  outcome!: SecretOutcome;

  @ApiProperty({ type: String, nullable: true, description: 'Why it was refused, or how it failed.' })
  note!: string | null;

  @ApiProperty()
  at!: Date;
}

export class SecretDto {
  @ApiProperty()
  name!: string;

  @ApiProperty({
    type: String,
    nullable: true,
    description: 'The plugin whose tool took the value from you.',
  })
  storedBy!: string | null;

  @ApiProperty()
  storedAt!: Date;

  @ApiProperty({ type: [BindingReportDto] })
  bindings!: BindingReportDto[];

  @ApiProperty({ type: SecretUseDto, nullable: true })
  lastUse!: SecretUseDto | null;
}

export class SecretDestinationDto {
  @ApiProperty()
  kind!: string;

  @ApiProperty({ type: String, nullable: true, description: "Null for Steward's own kinds." })
  plugin!: string | null;

  @ApiProperty({ enum: SECRET_RULES })
  maxRule!: SecretRule;
}

export class SecretPageDto extends PageOf(SecretDto) {}

export class SecretUsePageDto extends PageOf(SecretUseDto) {}
