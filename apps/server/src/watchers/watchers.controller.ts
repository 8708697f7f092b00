import { Controller, Get, HttpCode, HttpStatus, Param, Post } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { WatcherBoard, WatcherRunner } from '#libs/scheduler';
import { WatcherDto, WatcherRunDto } from './watchers.dto.js';

@ApiTags('watchers')
@Controller('api/watchers')
export class WatchersController {
  constructor(
    private readonly board: WatcherBoard,
    private readonly runner: WatcherRunner,
  ) {}

  @Get()
  @ApiOkResponse({ type: [WatcherDto] })
  list(): Promise<WatcherDto[]> {
    return this.board.list();
  }

  @Post(':id/run')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: WatcherRunDto, description: 'Answers when the run has ended.' })
  run(@Param('id') id: string): Promise<WatcherRunDto> {
    return this.runner.runNow(id);
  }

  @Post(':id/pause')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: WatcherDto })
  pause(@Param('id') id: string): Promise<WatcherDto> {
    return this.board.setPaused(id, true);
  }

  @Post(':id/resume')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: WatcherDto })
  resume(@Param('id') id: string): Promise<WatcherDto> {
    return this.board.setPaused(id, false);
  }
}
