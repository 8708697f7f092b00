import { Controller, Get, Param, Req } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import { Previews } from '#libs/screens';
import { PreviewCheckDto, PreviewLinkDto } from './previews.dto.js';

@ApiTags('previews')
@Controller('api/preview/:plugin/:name')
export class PreviewsController {
  constructor(private readonly previews: Previews) {}

  @Get('link')
  @ApiOkResponse({ type: PreviewLinkDto })
  async link(
    @Param('plugin') plugin: string,
    @Param('name') name: string,
    @Req() request: Request,
  ): Promise<PreviewLinkDto> {
    return { url: await this.previews.linkTo({ plugin, name }, request.hostname) };
  }

  @Get('check')
  @ApiOkResponse({ type: PreviewCheckDto })
  check(@Param('plugin') plugin: string, @Param('name') name: string): Promise<PreviewCheckDto> {
    return this.previews.check({ plugin, name });
  }
}
