import { Body, Controller, Get, HttpCode, HttpStatus, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { GroupReports, Groups } from '#libs/work';
import { PageQuery } from '../http/paging.dto.js';
import { GroupChangesDto, GroupDto, GroupPageDto, NewGroupDto } from './groups.dto.js';

/** `:group` is an id or a name. A group is written to, read and deleted as the conversation that it is. */
@ApiTags('teams')
@Controller('api/groups')
export class GroupsController {
  constructor(
    private readonly groups: Groups,
    private readonly reports: GroupReports,
  ) {}

  @Get()
  @ApiOkResponse({ type: GroupPageDto })
  list(@Query() query: PageQuery): Promise<GroupPageDto> {
    return this.reports.list(query);
  }

  @Post()
  @ApiCreatedResponse({ type: GroupDto })
  async create(@Body() request: NewGroupDto): Promise<GroupDto> {
    return this.reports.on(await this.groups.create(request));
  }

  @Get(':group')
  @ApiOkResponse({ type: GroupDto })
  async show(@Param('group') group: string): Promise<GroupDto> {
    return this.reports.on(await this.groups.get(group));
  }

  @Patch(':group')
  @ApiOkResponse({ type: GroupDto })
  async change(@Param('group') group: string, @Body() changes: GroupChangesDto): Promise<GroupDto> {
    return this.reports.on(await this.groups.change(group, changes));
  }

  @Post(':group/archive')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: GroupDto, description: 'Its runs are stopped, and its open work is cancelled.' })
  async archive(@Param('group') group: string): Promise<GroupDto> {
    return this.reports.on(await this.groups.setArchived(group, true));
  }

  @Post(':group/restore')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: GroupDto })
  async restore(@Param('group') group: string): Promise<GroupDto> {
    return this.reports.on(await this.groups.setArchived(group, false));
  }
}
