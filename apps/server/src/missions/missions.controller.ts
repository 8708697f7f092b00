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
import { ApiAcceptedResponse, ApiCreatedResponse, ApiOkResponse } from '@nestjs/swagger';
import { MissionReports, Missions, Occurrences } from '#libs/scheduler';
import { PageQuery } from '../http/paging.dto.js';
import {
  MissionChangesDto,
  MissionDto,
  MissionPageDto,
  MissionQuery,
  NewMissionDto,
} from './missions.dto.js';
import { OccurrenceDto, OccurrencePageDto } from './occurrences.dto.js';

@Controller('api/missions')
export class MissionsController {
  constructor(
    private readonly missions: Missions,
    private readonly reports: MissionReports,
    private readonly occurrences: Occurrences,
  ) {}

  @Get()
  @ApiOkResponse({ type: MissionPageDto })
  async list(@Query() query: MissionQuery): Promise<MissionPageDto> {
    const { items, next } = await this.missions.list(query);
    return { items: await this.reports.onAll(items), next };
  }

  @Post()
  @ApiCreatedResponse({ type: MissionDto })
  async create(@Body() settings: NewMissionDto): Promise<MissionDto> {
    return this.reports.on(await this.missions.create(settings));
  }

  @Get(':id')
  @ApiOkResponse({ type: MissionDto })
  async read(@Param('id') id: string): Promise<MissionDto> {
    return this.reports.on(await this.missions.get(id));
  }

  @Patch(':id')
  @ApiOkResponse({ type: MissionDto })
  async update(@Param('id') id: string, @Body() changes: MissionChangesDto): Promise<MissionDto> {
    return this.reports.on(await this.missions.update(id, changes));
  }

  @Delete(':id')
  @HttpCode(HttpStatus.NO_CONTENT)
  remove(@Param('id') id: string): Promise<void> {
    return this.missions.remove(id);
  }

  @Post(':id/run')
  @HttpCode(HttpStatus.ACCEPTED)
  @ApiAcceptedResponse({ type: OccurrenceDto })
  run(@Param('id') id: string): Promise<OccurrenceDto> {
    return this.occurrences.runNow(id);
  }

  @Get(':id/occurrences')
  @ApiOkResponse({ type: OccurrencePageDto })
  history(@Param('id') id: string, @Query() page: PageQuery): Promise<OccurrencePageDto> {
    return this.occurrences.list(id, page);
  }
}
