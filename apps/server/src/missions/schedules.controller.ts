import { Body, Controller, Get, HttpCode, HttpStatus, Param, Post, Query } from '@nestjs/common';
import { ApiOkResponse } from '@nestjs/swagger';
import { MissionReports, Occurrences, Suggestions } from '#libs/scheduler';
import { idOf } from '../http/id.pipe.js';
import { OccurrenceDto } from './occurrences.dto.js';
import { PreviewQuery, SchedulePreviewDto, SuggestionDto, SuggestionSelectionDto } from './schedules.dto.js';

/** Apart from `api/missions`, under which any name could be a mission's id. */
@Controller('api')
export class SchedulesController {
  constructor(
    private readonly reports: MissionReports,
    private readonly suggestions: Suggestions,
    private readonly occurrences: Occurrences,
  ) {}

  @Get('schedule-preview')
  @ApiOkResponse({ type: SchedulePreviewDto })
  preview(@Query() { cron, timezone, from, count }: PreviewQuery): Promise<SchedulePreviewDto> {
    return this.reports.preview({ cron, timezone }, from, count);
  }

  @Get('suggested-missions')
  @ApiOkResponse({ type: [SuggestionDto] })
  suggested(): Promise<SuggestionDto[]> {
    return this.suggestions.list();
  }

  @Post('suggested-missions/add')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: [SuggestionDto] })
  addDefaults(@Body() selection: SuggestionSelectionDto): Promise<SuggestionDto[]> {
    return this.suggestions.addDefaults(selection);
  }

  @Get('occurrences/:id')
  @ApiOkResponse({ type: OccurrenceDto })
  occurrence(@Param('id', idOf('occurrence')) id: string): Promise<OccurrenceDto> {
    return this.occurrences.get(id);
  }
}
