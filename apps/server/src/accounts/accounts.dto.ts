import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Transform, Type } from 'class-transformer';
import {
  IsBoolean,
  IsIn,
  IsNumber,
  IsObject,
  IsOptional,
  IsString,
  Length,
  Matches,
  Max,
  MaxLength,
  Min,
  ValidateNested,
} from 'class-validator';
import {
  type Account,
  ACCOUNT_NAME,
  type AccountChanges,
  type AccountDraft,
  type AccountTest,
  type EndpointDraft,
  type Preset,
  PRESET_IDS,
  type PresetId,
  type Price,
  type Provider,
  PROVIDERS,
} from '#libs/models';

const MAX_URL_LENGTH = 2_000;
const MAX_KEY_LENGTH = 4_000;
const MAX_MODEL_LENGTH = 300;
const MAX_PRICE = 100_000;

const Trimmed = (): PropertyDecorator =>
  Transform(({ value }: { value: unknown }) => (typeof value === 'string' ? value.trim() : value));

export class PriceDto implements Price {
  @ApiProperty({ description: 'Dollars per million input tokens.' })
  @Max(MAX_PRICE)
  @Min(0)
  @IsNumber()
  input!: number;

  @ApiProperty({ description: 'Dollars per million output tokens.' })
  @Max(MAX_PRICE)
  @Min(0)
  @IsNumber()
  output!: number;

  @ApiPropertyOptional({
    type: Number,
    nullable: true,
    description: 'Dollars per million cached input tokens.',
  })
  @IsOptional()
  @Max(MAX_PRICE)
  @Min(0)
  @IsNumber()
  cachedInput?: number | null;
}

export class EndpointDto implements EndpointDraft {
  @ApiProperty({ enum: PRESET_IDS })
  @IsIn(PRESET_IDS)
  preset!: PresetId;

  @ApiPropertyOptional({ description: "The preset's address unless given." })
  @IsOptional()
  @MaxLength(MAX_URL_LENGTH)
  @IsString()
  baseUrl?: string;

  @ApiPropertyOptional({ description: 'The API key. No route returns it.' })
  @IsOptional()
  @MaxLength(MAX_KEY_LENGTH)
  @IsString()
  key?: string;
}

export class AddAccountDto extends EndpointDto implements AccountDraft {
  @ApiPropertyOptional({ description: "What agent files call it. The preset's id unless given." })
  @IsOptional()
  @Matches(ACCOUNT_NAME, { message: 'name must be 1 to 40 lower-case letters, digits, dots or dashes' })
  name?: string;

  @ApiProperty({ description: 'The model of agents that name none.' })
  @Trimmed()
  @Length(1, MAX_MODEL_LENGTH)
  @IsString()
  model!: string;

  @ApiPropertyOptional({ type: PriceDto, nullable: true })
  @IsOptional()
  @ValidateNested()
  @IsObject()
  @Type(() => PriceDto)
  price?: PriceDto | null;

  @ApiPropertyOptional({ description: 'Unless given, true for the only account and false for any other.' })
  @IsOptional()
  @IsBoolean()
  isDefault?: boolean;
}

export class UpdateAccountDto implements AccountChanges {
  @ApiPropertyOptional({ description: 'A new address needs the key again.' })
  @IsOptional()
  @MaxLength(MAX_URL_LENGTH)
  @IsString()
  baseUrl?: string;

  @ApiPropertyOptional({ type: String, nullable: true, description: 'Null removes the key.' })
  @IsOptional()
  @MaxLength(MAX_KEY_LENGTH)
  @IsString()
  key?: string | null;

  @ApiPropertyOptional()
  @IsOptional()
  @Trimmed()
  @Length(1, MAX_MODEL_LENGTH)
  @IsString()
  model?: string;

  @ApiPropertyOptional({
    type: PriceDto,
    nullable: true,
    description: 'Null returns to the published prices.',
  })
  @IsOptional()
  @ValidateNested()
  @IsObject()
  @Type(() => PriceDto)
  price?: PriceDto | null;
}

export class AccountDto implements Omit<Account, 'keyId'> {
  @ApiProperty()
  name!: string;

  @ApiProperty({ enum: PROVIDERS })
  provider!: Provider;

  @ApiProperty()
  baseUrl!: string;

  @ApiProperty()
  model!: string;

  @ApiProperty()
  hasKey!: boolean;

  @ApiProperty({
    type: PriceDto,
    nullable: true,
    description: "The owner's price, in place of the published ones.",
  })
  price!: PriceDto | null;

  @ApiProperty()
  isDefault!: boolean;

  @ApiProperty({
    enum: ['stored', 'environment'],
    description: "The environment's account cannot be changed here.",
  })
  source!: Account['source'];
}

export class PresetDto implements Preset {
  @ApiProperty({ enum: PRESET_IDS })
  id!: PresetId;

  @ApiProperty()
  label!: string;

  @ApiProperty({ enum: PROVIDERS })
  provider!: Provider;

  @ApiProperty({ type: String, nullable: true })
  baseUrl!: string | null;

  @ApiProperty()
  needsKey!: boolean;
}

export class AccountTestDto implements AccountTest {
  @ApiProperty()
  ok!: boolean;

  @ApiProperty()
  message!: string;
}

export class ModelNamesDto {
  @ApiProperty({ type: [String] })
  models!: string[];
}
