import { Controller, Get, Header, Param, Post, Req, StreamableFile } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiCreatedResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import { ImageStore } from '#libs/files';
import { idOf } from '../http/id.pipe.js';
import { FileDto } from './files.dto.js';

const BYTES = { schema: { type: 'string', format: 'binary' } };

@ApiTags('files')
@Controller('api/files')
export class FilesController {
  constructor(private readonly images: ImageStore) {}

  @Post()
  @ApiConsumes('application/octet-stream')
  @ApiBody({ ...BYTES, description: 'A PNG, JPEG, GIF or WebP image of up to 10 MiB.' })
  @ApiCreatedResponse({ type: FileDto })
  async upload(@Req() { body }: Request): Promise<FileDto> {
    const { id, mime, sizeBytes } = await this.images.save(Buffer.isBuffer(body) ? body : Buffer.alloc(0));
    return { id, mime, sizeBytes };
  }

  @Get(':id')
  @Header('Cache-Control', 'private, max-age=86400')
  @ApiOkResponse(BYTES)
  async download(@Param('id', idOf('file')) id: string): Promise<StreamableFile> {
    const { mime, bytes } = await this.images.read(id);
    return new StreamableFile(bytes, { type: mime });
  }
}
