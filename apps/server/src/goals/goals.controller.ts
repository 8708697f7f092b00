import {
  Body,
  Controller,
  Delete,
  Get,
  HttpCode,
  HttpStatus,
  Param,
  Patch,
  Post,
  Query,
} from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse } from '@nestjs/swagger';
import { mapPage } from '#libs/kernel';
import { GoalChecks, GoalCorrections, GoalReports, Goals, Metrics } from '#libs/scheduler';
import { idOf } from '../http/id.pipe.js';
import { PageQuery } from '../http/paging.dto.js';
import { CloseGoalDto, GoalChangesDto, GoalQuery, NewGoalDto, RecordValueDto } from './goal-requests.dto.js';
import { GoalCheckPageDto, GoalDetailDto, GoalDto, GoalPageDto, MetricDto } from './goals.dto.js';

const ID = idOf('goal');

@Controller('api/goals')
export class GoalsController {
  constructor(
    private readonly goals: Goals,
    private readonly checks: GoalChecks,
    private readonly corrections: GoalCorrections,
    private readonly reports: GoalReports,
    private readonly metrics: Metrics,
  ) {}

  @Get()
  @ApiOkResponse({ type: GoalPageDto })
  async list(@Query() query: GoalQuery): Promise<GoalPageDto> {
    return mapPage(await this.goals.list(query), (goal) => this.reports.of(goal));
  }

  @Post()
  @ApiCreatedResponse({ type: GoalDto })
  async create(@Body() request: NewGoalDto): Promise<GoalDto> {
    return this.reports.of(await this.goals.create(request));
  }

  @Get('metrics')
  @ApiOkResponse({ type: [MetricDto] })
  listMetrics(): MetricDto[] {
    return this.metrics.describe();
  }

  @Get(':id')
  @ApiOkResponse({ type: GoalDetailDto })
  async read(@Param('id', ID) id: string): Promise<GoalDetailDto> {
    return { ...this.reports.of(await this.goals.get(id)), points: await this.goals.points(id) };
  }

  @Patch(':id')
  @ApiOkResponse({ type: GoalDto })
  async update(@Param('id', ID) id: string, @Body() changes: GoalChangesDto): Promise<GoalDto> {
    return this.reports.of(await this.goals.update(id, changes));
  }

  @Delete(':id')
  @HttpCode(HttpStatus.NO_CONTENT)
  remove(@Param('id', ID) id: string): Promise<void> {
    return this.goals.remove(id);
  }

  @Get(':id/checks')
  @ApiOkResponse({ type: GoalCheckPageDto })
  history(@Param('id', ID) id: string, @Query() page: PageQuery): Promise<GoalCheckPageDto> {
    return this.goals.history(id, page);
  }

  @Post(':id/check')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: GoalDto })
  async check(@Param('id', ID) id: string): Promise<GoalDto> {
    return this.reports.of(await this.checks.check(id));
  }

  @Post(':id/record')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: GoalDto })
  async record(@Param('id', ID) id: string, @Body() { value }: RecordValueDto): Promise<GoalDto> {
    return this.reports.of((await this.checks.record(id, value)).goal);
  }

  @Post(':id/undo')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: GoalDto })
  async undo(@Param('id', ID) id: string): Promise<GoalDto> {
    return this.reports.of(await this.corrections.undoLatest(id));
  }

  @Post(':id/close')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: GoalDto })
  async close(@Param('id', ID) id: string, @Body() { note }: CloseGoalDto): Promise<GoalDto> {
    return this.reports.of(await this.goals.close(id, note));
  }
}
