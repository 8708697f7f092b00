import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsOptional, IsString, Matches } from 'class-validator';
import type { PageRequest } from '#libs/kernel';
import { LimitQuery, PageOf } from '../http/paging.dto.js';

export class CollectionParams {
  @ApiProperty()
  @IsString()
  name!: string;

  @ApiProperty()
  @Matches(/^[a-z][a-z0-9_]{0,63}$/, { message: 'collection must be a lower-case snake_case name' })
  collection!: string;
}

export class RecordsQuery extends LimitQuery implements PageRequest {
  @ApiPropertyOptional({ description: 'The `next` of the page before.' })
  @IsOptional()
  @Matches(/^\d{1,15}$/, { message: 'cursor must be the next of the page before' })
  cursor?: string;
}

export class RecordQuery {
  @ApiProperty({ description: 'It is not in the path, since an id may be any text, such as `..`.' })
  @IsString()
  id!: string;
}

export class CollectionDto {
  @ApiProperty()
  name!: string;

  @ApiProperty()
  records!: number;
}

export class RecordDto {
  @ApiProperty()
  id!: string;

  @ApiProperty({ type: 'object', additionalProperties: true, description: 'As stored, through no schema.' })
  fields!: Record<string, unknown>;

  @ApiProperty()
  createdAt!: Date;

  @ApiProperty()
  updatedAt!: Date;
}

export class RecordPageDto extends PageOf(RecordDto) {}
