import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import { IsIn, IsNotEmpty, IsOptional, IsString, IsUUID, MaxLength } from 'class-validator';
import { FILE_KINDS, type LibraryFilter, MAX_CAPTION_LENGTH, MAX_FILENAME_LENGTH } from '#libs/files';
import { ASSET_SIZES, type AssetSize, type FileKind } from '#libs/plugin-sdk';
import { PageOf, PageQuery } from '../http/paging.dto.js';

export const BYTES = { schema: { type: 'string', format: 'binary' } };

export class FileDto {
  @ApiProperty()
  id!: string;

  @ApiProperty()
  mime!: string;

  @ApiProperty()
  sizeBytes!: number;
}

export class LibraryFileDto extends FileDto {
  @ApiProperty({ enum: FILE_KINDS })
  kind!: FileKind;

  @ApiProperty({ type: String, nullable: true })
  filename!: string | null;

  @ApiProperty({ type: String, nullable: true })
  caption!: string | null;

  @ApiProperty()
  sha256!: string;

  @ApiProperty({ type: String, nullable: true, description: 'The plugin that saved it. Null for the owner.' })
  plugin!: string | null;

  @ApiProperty({ type: String, nullable: true })
  conversationId!: string | null;

  @ApiProperty({ description: 'Whether it is a picture that a browser is allowed to show.' })
  isViewable!: boolean;

  @ApiProperty()
  createdAt!: Date;
}

export class LibraryPageDto extends PageOf(LibraryFileDto) {}

export class LibraryQuery extends PageQuery implements LibraryFilter {
  @ApiPropertyOptional({ description: 'Words of the name or the caption, or the plugin that saved it.' })
  @IsOptional()
  @MaxLength(500)
  @IsString()
  q?: string;

  @ApiPropertyOptional({ enum: FILE_KINDS })
  @IsOptional()
  @IsIn(FILE_KINDS)
  kind?: FileKind;

  @ApiPropertyOptional({ description: 'Only what was sent into this conversation, or saved by its tools.' })
  @IsOptional()
  @IsUUID()
  conversationId?: string;
}

export class UploadQuery {
  @ApiProperty({ maxLength: MAX_FILENAME_LENGTH })
  @MaxLength(MAX_FILENAME_LENGTH)
  @IsNotEmpty()
  @IsString()
  filename!: string;

  @ApiPropertyOptional({ maxLength: MAX_CAPTION_LENGTH })
  @IsOptional()
  @MaxLength(MAX_CAPTION_LENGTH)
  @IsString()
  caption?: string;
}

export class AssetQuery {
  @ApiPropertyOptional({ type: Number, enum: ASSET_SIZES, default: 128 })
  @Type(() => Number)
  @IsIn(ASSET_SIZES)
  size: AssetSize = 128;
}
