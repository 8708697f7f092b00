import { Controller, Get, HttpCode, HttpStatus, Param, Post, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { mapPage } from '#libs/kernel';
import { RunReports, RunStopper, Transcripts } from '#libs/runs';
import { idOf } from '../http/id.pipe.js';
import { runView, traceView } from './run.view.js';
import { RunDto, RunPageDto, RunsQuery, TraceDto, WaitQuery } from './runs.dto.js';

const ID = idOf('run');

@ApiTags('runs')
@Controller('api/runs')
export class RunsController {
  constructor(
    private readonly reports: RunReports,
    private readonly stopper: RunStopper,
    private readonly transcripts: Transcripts,
  ) {}

  @Get()
  @ApiOkResponse({ type: RunPageDto })
  async list(@Query() query: RunsQuery): Promise<RunPageDto> {
    return mapPage(await this.reports.list(query), runView);
  }

  @Get(':id')
  @ApiOkResponse({ type: RunDto })
  async show(@Param('id', ID) id: string, @Query() { wait }: WaitQuery): Promise<RunDto> {
    return runView(await this.reports.whenAtRest(id, AbortSignal.timeout(wait * 1000)));
  }

  @Get(':id/trace')
  @ApiOkResponse({ type: TraceDto })
  async trace(@Param('id', ID) id: string): Promise<TraceDto> {
    return traceView(await this.reports.get(id), await this.transcripts.ofRun(id));
  }

  @Post(':id/stop')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: RunDto })
  async stop(@Param('id', ID) id: string): Promise<RunDto> {
    const { run } = await this.reports.get(id);
    await this.stopper.stop(run.conversationId, id);
    return runView(await this.reports.get(id));
  }
}
