import { Controller, Get, Param, Query, Res, StreamableFile } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { Assets } from '#libs/files';
import { ASSET_ROUTE } from '#libs/plugin-sdk';
import { AssetQuery, BYTES } from './files.dto.js';

@ApiTags('files')
@Controller(ASSET_ROUTE)
export class AssetsController {
  constructor(private readonly assets: Assets) {}

  @Get(':plugin/:key')
  @ApiOkResponse(BYTES)
  async picture(
    @Param('plugin') plugin: string,
    @Param('key') key: string,
    @Query() { size }: AssetQuery,
    @Res({ passthrough: true }) response: Response,
  ): Promise<StreamableFile> {
    const picture = await this.assets.picture(plugin, key, size);
    // Not for long, since a plugin may put another picture under the same key.
    response.set('Cache-Control', 'private, max-age=300');
    return new StreamableFile(picture, { type: 'image/png' });
  }
}
