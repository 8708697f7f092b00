import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { ArrayMaxSize, IsArray, IsBoolean, IsIn, IsObject, IsString, MaxLength } from 'class-validator';
import type { SettingView } from '#libs/hook-settings';
import type { Json } from '#libs/kernel';
import { HOOK_SETTING_TYPES } from '#libs/plugin-guest';
import type { EditOutcome, ManifestEdit, ManifestText, Reload } from '#libs/plugin-lifecycle';
import { ANY_JSON, MayBeAbsent } from '../http/property.decorators.js';
import { FaultDto, InstallCardDto } from './stages.dto.js';

const TIERS = ['auto', 'gated'] as const;

export class HookSettingDto implements SettingView {
  @ApiProperty()
  key!: string;

  @ApiProperty({ enum: HOOK_SETTING_TYPES })
  type!: SettingView['type'];

  @ApiProperty()
  label!: string;

  @ApiProperty()
  description!: string;

  @ApiPropertyOptional(ANY_JSON)
  default?: SettingView['default'];

  @ApiPropertyOptional()
  min?: number;

  @ApiPropertyOptional()
  max?: number;

  @ApiProperty({ type: [String] })
  options!: string[];

  @ApiProperty({ ...ANY_JSON, description: 'What a hook is given. Always null for a password.' })
  value!: Json;

  @ApiProperty({ description: "Whether that is the owner's, and not the default." })
  isSet!: boolean;
}

export class ChangeHookSettingsDto {
  @ApiProperty({
    type: 'object',
    additionalProperties: true,
    description:
      'By key. Null goes back to the default. What is left out stays, as does a password given empty.',
  })
  @IsObject()
  values!: Record<string, unknown>;
}

export class PluginManifestDto implements ManifestText {
  @ApiProperty()
  @IsString()
  text!: string;

  @ApiProperty({ description: 'Of the text that was read. An edit of any other is refused.' })
  @MaxLength(100)
  @IsString()
  revision!: string;
}

export class EditManifestDto extends PluginManifestDto implements ManifestEdit {
  @ApiPropertyOptional({ type: [String], description: 'The widenings that an earlier attempt reported.' })
  @MayBeAbsent()
  @IsString({ each: true })
  @ArrayMaxSize(1_000)
  @IsArray()
  accept?: string[];
}

export class ManifestOutcomeDto extends PluginManifestDto implements EditOutcome {
  @ApiProperty({ enum: ['saved', 'wider'], description: 'With `wider`, nothing has changed.' })
  status!: EditOutcome['status'];

  @ApiProperty({ type: [String] })
  widenings!: string[];

  @ApiProperty({ type: [String] })
  warnings!: string[];
}

export class CallableTierDto {
  @ApiProperty({ enum: TIERS })
  @IsIn(TIERS)
  tier!: (typeof TIERS)[number];
}

export class ReloadPluginsDto {
  @ApiPropertyOptional({ description: 'Let a trusted plugin stay trusted with its changed files.' })
  @MayBeAbsent()
  @IsBoolean()
  keepTrust?: boolean;
}

export class PluginReloadDto implements Reload {
  @ApiProperty()
  name!: string;

  @ApiProperty()
  folder!: string;

  @ApiProperty({ enum: ['unchanged', 'reloaded', 'staged', 'refused', 'gone'] })
  status!: Reload['status'];

  @ApiProperty({ type: [String] })
  notes!: string[];

  @ApiProperty({ type: [FaultDto] })
  faults!: FaultDto[];

  @ApiProperty({ type: InstallCardDto, nullable: true, description: 'Of one that waits for approval.' })
  card!: InstallCardDto | null;
}
