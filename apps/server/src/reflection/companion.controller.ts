import { Body, Controller, Get, HttpCode, HttpStatus, Patch, Post, Query } from '@nestjs/common';
import { ApiOkResponse } from '@nestjs/swagger';
import { OWNER_ID, parseInput } from '#libs/kernel';
import { Companion, CompanionTools, nudgeRequest } from '#libs/reflection';
import { PageQuery } from '../http/paging.dto.js';
import {
  CompanionChangesDto,
  CompanionDto,
  CompanionHistoryQuery,
  NudgePageDto,
  NudgeRequestDto,
  PastReadingDto,
} from './companion.dto.js';

@Controller('api/companion')
export class CompanionController {
  constructor(
    private readonly companion: Companion,
    private readonly tools: CompanionTools,
  ) {}

  @Get()
  @ApiOkResponse({ type: CompanionDto })
  async state(): Promise<CompanionDto> {
    return { ...(await this.companion.now()), isOfferedToAgents: await this.tools.reload() };
  }

  @Patch()
  @ApiOkResponse({ type: CompanionDto })
  async change(@Body() { isOfferedToAgents }: CompanionChangesDto): Promise<CompanionDto> {
    await this.tools.offer(isOfferedToAgents);
    return this.state();
  }

  @Get('history')
  @ApiOkResponse({ type: [PastReadingDto] })
  history(@Query() { days }: CompanionHistoryQuery): Promise<PastReadingDto[]> {
    return this.companion.history(days);
  }

  @Get('nudges')
  @ApiOkResponse({ type: NudgePageDto })
  nudges(@Query() page: PageQuery): Promise<NudgePageDto> {
    return this.companion.nudges(page);
  }

  @Post('nudges')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: CompanionDto })
  async nudge(@Body() request: NudgeRequestDto): Promise<CompanionDto> {
    await this.companion.nudge({ ...parseInput('The nudge', nudgeRequest, request), by: OWNER_ID });
    return this.state();
  }
}
