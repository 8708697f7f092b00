import { Controller, Delete, Get, HttpCode, HttpStatus, Param, Post, Query, Req, Res } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiCreatedResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { ImageStore, Library, PLAIN_IMAGE_TYPES, type StoredFile } from '#libs/files';
import { mapPage } from '#libs/kernel';
import { idOf } from '../http/id.pipe.js';
import { KEPT_FOR_THE_OWNER, sendFile } from '../http/send-file.js';
import { BYTES, FileDto, LibraryFileDto, LibraryPageDto, LibraryQuery, UploadQuery } from './files.dto.js';

@ApiTags('files')
@Controller('api/files')
export class FilesController {
  constructor(
    private readonly images: ImageStore,
    private readonly library: Library,
  ) {}

  @Get()
  @ApiOkResponse({ type: LibraryPageDto })
  async list(@Query() filter: LibraryQuery): Promise<LibraryPageDto> {
    return mapPage(await this.library.list(filter), viewOf);
  }

  @Post()
  @ApiConsumes('application/octet-stream')
  @ApiBody({ ...BYTES, description: 'A PNG, JPEG, GIF or WebP image of up to 10 MiB.' })
  @ApiCreatedResponse({ type: FileDto })
  async upload(@Req() request: Request): Promise<FileDto> {
    const { id, mime, sizeBytes } = await this.images.save(bytesOf(request));
    return { id, mime, sizeBytes };
  }

  @Post('library')
  @ApiConsumes('application/octet-stream')
  @ApiBody({ ...BYTES, description: 'Any file of up to 25 MiB.' })
  @ApiCreatedResponse({ type: LibraryFileDto })
  async add(@Req() request: Request, @Query() named: UploadQuery): Promise<LibraryFileDto> {
    return viewOf(await this.library.upload(bytesOf(request), named));
  }

  @Get(':id/details')
  @ApiOkResponse({ type: LibraryFileDto })
  async details(@Param('id', idOf('file')) id: string): Promise<LibraryFileDto> {
    return viewOf(await this.library.get(id));
  }

  @Get(':id/view')
  @ApiOkResponse({
    ...BYTES,
    description: 'Plain text, a plain picture or a PDF is shown, and the rest saved.',
  })
  async view(@Param('id', idOf('file')) id: string, @Res() response: Response): Promise<void> {
    const { file, bytes: body } = await this.library.read(id);
    sendFile(response, {
      body,
      contentType: file.mime,
      filename: file.filename ?? id,
      disposition: 'inline',
    });
  }

  /** Anything but a plain picture could run in the dashboard's origin, so it is only ever saved. */
  @Get(':id')
  @ApiOkResponse(BYTES)
  async download(@Param('id', idOf('file')) id: string, @Res() response: Response): Promise<void> {
    const { file, bytes } = await this.library.read(id);
    if (isViewable(file)) response.type(file.mime);
    else response.attachment(file.filename ?? id).type('application/octet-stream');
    response.set('Cache-Control', KEPT_FOR_THE_OWNER).send(bytes);
  }

  @Delete(':id')
  @HttpCode(HttpStatus.NO_CONTENT)
  delete(@Param('id', idOf('file')) id: string): Promise<void> {
    return this.library.delete(id);
  }
}

function bytesOf({ body }: Request): Buffer {
  return Buffer.isBuffer(body) ? body : Buffer.alloc(0);
}

function isViewable({ mime }: StoredFile): boolean {
  return PLAIN_IMAGE_TYPES.includes(mime);
}

function viewOf(file: StoredFile): LibraryFileDto {
  const { id, kind, mime, filename, caption, sizeBytes, sha256, plugin, conversationId, createdAt } = file;
  const facts = { id, kind, mime, filename, caption, sizeBytes, sha256, plugin, conversationId, createdAt };
  return { ...facts, isViewable: isViewable(file) };
}
