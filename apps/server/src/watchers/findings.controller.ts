import { Body, Controller, Get, HttpCode, HttpStatus, Param, Post, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { AlertActions, Findings, Hush } from '#libs/scheduler';
import { idOf } from '../http/id.pipe.js';
import { resultOf } from '../tools/tool-outcome.view.js';
import { ToolOutcomeDto } from '../tools/tools.dto.js';
import {
  FindingCountDto,
  FindingDto,
  FindingIdsDto,
  FindingPageDto,
  FindingQuery,
  FindingQuestionDto,
  FindingStepsDto,
} from './findings.dto.js';

@ApiTags('watchers')
@Controller('api/findings')
export class FindingsController {
  constructor(
    private readonly findings: Findings,
    private readonly actions: AlertActions,
    private readonly hush: Hush,
  ) {}

  @Get()
  @ApiOkResponse({ type: FindingPageDto })
  list(@Query() query: FindingQuery): Promise<FindingPageDto> {
    return this.findings.list(query);
  }

  @Get(':id')
  @ApiOkResponse({ type: FindingDto })
  show(@Param('id', idOf('finding')) id: string): Promise<FindingDto> {
    return this.findings.report(id);
  }

  @Post('act')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: [ToolOutcomeDto], description: 'One outcome for each step.' })
  async act(@Body() { steps }: FindingStepsDto): Promise<ToolOutcomeDto[]> {
    return (await this.actions.act(steps)).map(resultOf);
  }

  @Post('ask')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: FindingQuestionDto })
  ask(@Body() { ids }: FindingIdsDto): Promise<FindingQuestionDto> {
    return this.actions.ask(ids);
  }

  @Post('snooze')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: FindingCountDto })
  async snooze(@Body() { ids }: FindingIdsDto): Promise<FindingCountDto> {
    return { count: await this.hush.snooze(ids) };
  }

  @Post('dismiss')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: FindingCountDto })
  async dismiss(@Body() { ids }: FindingIdsDto): Promise<FindingCountDto> {
    return { count: await this.hush.dismiss(ids) };
  }

  @Post('restore')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: FindingCountDto })
  async restore(@Body() { ids }: FindingIdsDto): Promise<FindingCountDto> {
    return { count: await this.hush.restore(ids) };
  }
}
