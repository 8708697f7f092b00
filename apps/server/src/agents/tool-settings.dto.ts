import { ApiProperty } from '@nestjs/swagger';
import { IsObject } from 'class-validator';
import type { SettingValues } from '#libs/tool-settings';

const ANY_OBJECT = { type: 'object', additionalProperties: true } as const;

export class SetToolSettingsDto {
  @ApiProperty({ ...ANY_OBJECT, description: 'All that is set here. An empty object removes the settings.' })
  @IsObject()
  values!: SettingValues;
}

export class ToolSettingsDto {
  @ApiProperty()
  plugin!: string;

  @ApiProperty({
    ...ANY_OBJECT,
    nullable: true,
    description: 'A JSON Schema. Null when no running plugin of that name takes settings.',
  })
  schema!: Record<string, unknown> | null;

  @ApiProperty({ ...ANY_OBJECT, description: 'What is set here.' })
  values!: SettingValues;

  @ApiProperty({ ...ANY_OBJECT, description: 'What holds for a key that is not set here.' })
  inherited!: SettingValues;
}
