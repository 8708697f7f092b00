import { applyDecorators } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional, PartialType } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import {
  IsBoolean,
  IsIn,
  IsInt,
  IsObject,
  IsOptional,
  IsString,
  Matches,
  Max,
  MaxLength,
  Min,
  ValidateNested,
} from 'class-validator';
import {
  type ChannelStatus,
  type NotificationSettings,
  PRIORITIES,
  type Priority,
  type QuietHours,
  type Rules,
  type Weekday,
  WEEKDAYS,
} from '#libs/notifications';
import { WEBHOOK_FORMATS, type WebhookFormat, type WebhookStatus } from '#libs/platform';

const MAX_COOLDOWN_MINUTES = 240;
const MAX_SECRET_LENGTH = 2_000;

function TimeOfDay(): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ example: '22:30' }),
    Matches(/^([01]\d|2[0-3]):[0-5]\d$/, { message: '$property must be a 24-hour time, such as 07:30' }),
  );
}

class QuietHoursDto implements QuietHours {
  @TimeOfDay()
  from!: string;

  @TimeOfDay()
  until!: string;
}

class SettingsFieldsDto implements NotificationSettings {
  @ApiProperty({ type: QuietHoursDto, nullable: true })
  @IsOptional()
  @ValidateNested()
  @IsObject()
  @Type(() => QuietHoursDto)
  quietHours!: QuietHoursDto | null;

  @TimeOfDay()
  dayEnd!: string;

  @ApiProperty({ enum: WEEKDAYS })
  @IsIn(WEEKDAYS)
  recapDay!: Weekday;

  @TimeOfDay()
  recapTime!: string;

  @ApiProperty({ minimum: 0, maximum: MAX_COOLDOWN_MINUTES })
  @Max(MAX_COOLDOWN_MINUTES)
  @Min(0)
  @IsInt()
  cooldownMinutes!: number;

  @ApiProperty({ enum: PRIORITIES, description: 'The highest priority that any plugin may use.' })
  @IsIn(PRIORITIES)
  pluginCap!: Priority;
}

export class NotificationSettingsDto extends SettingsFieldsDto implements Rules {
  @ApiProperty({ description: "The profile's zone, which the times are in." })
  timezone!: string;
}

export class UpdateNotificationSettingsDto extends PartialType(SettingsFieldsDto, {
  skipNullProperties: false,
}) {}

class ChannelDto implements ChannelStatus {
  @ApiProperty()
  kind!: string;

  @ApiProperty({ type: String, nullable: true })
  plugin!: string | null;

  @ApiProperty()
  label!: string;

  @ApiProperty({ type: String, nullable: true })
  where!: string | null;

  @ApiProperty()
  isOn!: boolean;
}

class WebhookDto implements WebhookStatus {
  @ApiProperty({ enum: WEBHOOK_FORMATS })
  format!: WebhookFormat;

  @ApiProperty()
  host!: string;

  @ApiProperty()
  hasToken!: boolean;
}

export class ChannelsDto {
  @ApiProperty({ type: [ChannelDto], description: 'Those that are set up.' })
  channels!: ChannelDto[];

  @ApiProperty({ type: WebhookDto, nullable: true })
  webhook!: WebhookDto | null;
}

export class SwitchChannelDto {
  @ApiProperty()
  @IsBoolean()
  isOn!: boolean;
}

export class SetWebhookDto {
  @ApiProperty({ maxLength: MAX_SECRET_LENGTH })
  @MaxLength(MAX_SECRET_LENGTH)
  @IsString()
  url!: string;

  @ApiPropertyOptional({ enum: WEBHOOK_FORMATS, default: 'ntfy' })
  @IsIn(WEBHOOK_FORMATS)
  format: WebhookFormat = 'ntfy';

  @ApiPropertyOptional({ maxLength: MAX_SECRET_LENGTH, description: 'Sent as a bearer token.' })
  @IsOptional()
  @MaxLength(MAX_SECRET_LENGTH)
  @IsString()
  token?: string;
}
