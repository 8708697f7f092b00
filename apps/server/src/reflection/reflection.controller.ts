import { Body, Controller, Get, HttpCode, HttpStatus, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiAcceptedResponse, ApiOkResponse } from '@nestjs/swagger';
import { Facts, ReflectionHistory, ReflectionSchedules } from '#libs/reflection';
import { idOf } from '../http/id.pipe.js';
import {
  ReflectionDto,
  ReflectionOverviewDto,
  ReflectionPageDto,
  ReflectionQuery,
  ReflectionTargetDto,
  ScheduleChangesDto,
  TargetParams,
} from './reflection.dto.js';

@Controller('api/reflection')
export class ReflectionController {
  constructor(
    private readonly schedules: ReflectionSchedules,
    private readonly history: ReflectionHistory,
    private readonly facts: Facts,
  ) {}

  @Get()
  @ApiOkResponse({ type: ReflectionOverviewDto })
  async overview(): Promise<ReflectionOverviewDto> {
    return { targets: await this.schedules.list(), waiting: await this.facts.waiting() };
  }

  @Patch('targets/:target')
  @ApiOkResponse({ type: ReflectionTargetDto })
  change(
    @Param() { target }: TargetParams,
    @Body() changes: ScheduleChangesDto,
  ): Promise<ReflectionTargetDto> {
    return this.schedules.change(target, changes);
  }

  @Post('targets/:target/run')
  @HttpCode(HttpStatus.ACCEPTED)
  @ApiAcceptedResponse({ type: ReflectionDto })
  run(@Param() { target }: TargetParams): Promise<ReflectionDto> {
    return this.schedules.runNow(target);
  }

  @Get('runs')
  @ApiOkResponse({ type: ReflectionPageDto })
  list(@Query() filter: ReflectionQuery): Promise<ReflectionPageDto> {
    return this.history.list(filter);
  }

  @Get('runs/:id')
  @ApiOkResponse({ type: ReflectionDto })
  get(@Param('id', idOf('reflection')) id: string): Promise<ReflectionDto> {
    return this.history.get(id);
  }
}
