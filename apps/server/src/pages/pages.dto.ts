import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsString } from 'class-validator';
import { PAGE_ICONS, type PageDescriptor, type PageIcon } from '#libs/plugin-sdk';
import { ANY_JSON } from '../http/property.decorators.js';
import { ToolCallBodyDto } from '../tools/tools.dto.js';

export class PageEntryDto {
  @ApiProperty()
  plugin!: string;

  @ApiProperty()
  id!: string;

  @ApiProperty()
  title!: string;

  @ApiProperty({ enum: ['rail', 'settings'] })
  place!: 'rail' | 'settings';

  @ApiPropertyOptional({ enum: PAGE_ICONS })
  icon?: PageIcon;

  @ApiProperty({ description: 'Where it is in the dashboard.', example: '/p/weather/forecast' })
  route!: string;
}

export class PageQueryDto {
  @ApiProperty()
  name!: string;

  @ApiProperty({ type: [String], description: 'The names of its parameters.' })
  params!: string[];

  @ApiProperty({ description: 'The dashboard hides its answer until the owner asks.' })
  sensitive!: boolean;
}

export class PluginPagesDto {
  @ApiProperty({ type: 'array', items: ANY_JSON, description: 'Each is a `PageDescriptor` of the SDK.' })
  pages!: PageDescriptor[];

  @ApiProperty({ type: [PageQueryDto] })
  queries!: PageQueryDto[];
}

export class PageActDto extends ToolCallBodyDto {
  @ApiProperty({ description: "A tool that one of the plugin's pages names." })
  @IsString()
  tool!: string;
}
