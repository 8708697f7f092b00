import { ApiProperty, ApiPropertyOptional, PickType } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import { IsBoolean, IsIn, IsInt, IsObject, IsString, MaxLength, Min } from 'class-validator';
import { type Choice, WIDGET_SETTING_KINDS, WIDGET_SIZES, type WidgetSize } from '#libs/plugin-sdk';
import {
  type DrawnBody,
  PANEL_STATES,
  type PanelState,
  type PlacementChanges,
  type StoredSettings,
  type Surface,
  SURFACES,
  type WidgetBoard,
  type WidgetView,
} from '#libs/screens';
import { ANY_JSON, MayBeAbsent } from '../http/property.decorators.js';

const SETTINGS = { type: 'object', additionalProperties: true } as const;
/** A glance's id of 100 characters, with its plugin's name before it. */
const MAX_ID_LENGTH = 200;

export class WidgetDto implements WidgetView {
  @ApiProperty({ description: "The placement's id." })
  id!: string;

  @ApiProperty()
  widget!: string;

  @ApiProperty()
  plugin!: string;

  @ApiProperty()
  title!: string;

  @ApiProperty({ enum: WIDGET_SIZES })
  size!: WidgetSize;

  @ApiProperty({ enum: WIDGET_SIZES, isArray: true })
  sizes!: WidgetSize[];

  @ApiProperty({ ...SETTINGS, description: 'Those that differ from the defaults.' })
  settings!: StoredSettings;

  @ApiProperty()
  isSensitive!: boolean;

  @ApiProperty({ type: String, nullable: true, description: 'The page that it opens.' })
  route!: string | null;

  @ApiProperty({ enum: PANEL_STATES })
  state!: PanelState;

  @ApiProperty({ ...ANY_JSON, description: 'A `WidgetBody` of the SDK, or null.' })
  body!: DrawnBody | null;

  @ApiProperty({ type: Date, nullable: true })
  producedAt!: Date | null;

  @ApiProperty({ type: String, nullable: true })
  whenEmpty!: string | null;
}

export class PlacementDto extends PickType(WidgetDto, ['id', 'widget', 'size', 'settings']) {}

export class WidgetBoardDto implements WidgetBoard {
  @ApiProperty({ type: [WidgetDto] })
  widgets!: WidgetDto[];

  @ApiProperty({ description: 'How long until reading again would bring something new.' })
  nextReadMs!: number;
}

class WidgetOptionDto implements Choice {
  @ApiProperty()
  value!: string;

  @ApiProperty()
  label!: string;
}

export class WidgetSettingDto {
  @ApiProperty()
  key!: string;

  @ApiProperty({ enum: WIDGET_SETTING_KINDS })
  kind!: (typeof WIDGET_SETTING_KINDS)[number];

  @ApiProperty()
  label!: string;

  @ApiPropertyOptional()
  hint?: string;

  @ApiProperty(ANY_JSON)
  default!: unknown;

  @ApiPropertyOptional({ type: [WidgetOptionDto], nullable: true, description: 'Null when they failed.' })
  options?: WidgetOptionDto[] | null;

  @ApiPropertyOptional()
  placeholder?: string;

  @ApiPropertyOptional()
  max?: number;

  @ApiPropertyOptional()
  multiple?: boolean;
}

export class BriefQuery {
  @ApiPropertyOptional({ description: 'Does not wait for a slow plugin. Its part comes with a later read.' })
  @Transform(({ value }) => value === 'true')
  @IsBoolean()
  brief?: boolean = false;
}

export class SurfaceParams {
  @ApiProperty({ enum: SURFACES })
  @IsIn(SURFACES)
  surface!: Surface;
}

export class PlacementParams extends SurfaceParams {
  @ApiProperty()
  @IsString()
  id!: string;
}

class PlacementEditDto {
  @ApiPropertyOptional({ enum: WIDGET_SIZES })
  @MayBeAbsent()
  @IsIn(WIDGET_SIZES)
  size?: WidgetSize;

  @ApiPropertyOptional({ ...SETTINGS, description: 'A key that is absent stays. Null is its default.' })
  @MayBeAbsent()
  @IsObject()
  settings?: object;
}

export class AddPlacementDto extends PlacementEditDto {
  @ApiProperty({ maxLength: MAX_ID_LENGTH })
  @MaxLength(MAX_ID_LENGTH)
  @IsString()
  widget!: string;
}

export class PreviewWidgetDto extends AddPlacementDto {
  @ApiPropertyOptional({ description: 'Draws it even if it is sensitive.' })
  @MayBeAbsent()
  @IsBoolean()
  reveal?: boolean;
}

export class UpdatePlacementDto extends PlacementEditDto implements PlacementChanges {
  @ApiPropertyOptional({ minimum: 0, description: 'Counted from 0. Any past the end is the end.' })
  @MayBeAbsent()
  @Min(0)
  @IsInt()
  position?: number;
}
