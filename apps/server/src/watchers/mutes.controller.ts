import { Body, Controller, Delete, Get, HttpCode, HttpStatus, Param, Post, Query } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { Findings, Hush } from '#libs/scheduler';
import { idOf } from '../http/id.pipe.js';
import { PageQuery } from '../http/paging.dto.js';
import { MuteDto, MutePageDto, NewMuteDto } from './mutes.dto.js';

@ApiTags('watchers')
@Controller('api/finding-mutes')
export class MutesController {
  constructor(
    private readonly findings: Findings,
    private readonly hush: Hush,
  ) {}

  @Get()
  @ApiOkResponse({ type: MutePageDto })
  list(@Query() page: PageQuery): Promise<MutePageDto> {
    return this.hush.listMutes(page);
  }

  @Post()
  @ApiCreatedResponse({ type: MuteDto })
  async mute(@Body() { findingId, isWholeKind = false }: NewMuteDto): Promise<MuteDto> {
    return this.hush.mute(await this.findings.get(findingId), { isWholeKind });
  }

  @Delete(':id')
  @HttpCode(HttpStatus.NO_CONTENT)
  unmute(@Param('id', idOf('mute')) id: string): Promise<void> {
    return this.hush.unmute(id);
  }
}
