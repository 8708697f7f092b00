import { Body, Controller, Get, HttpCode, HttpStatus, Param, Post, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { WidgetBoards } from '#libs/screens';
import { patienceOf } from './patience.js';
import { BriefQuery, PreviewWidgetDto, WidgetBoardDto, WidgetSettingDto } from './widgets.dto.js';

@ApiTags('home')
@Controller('api/widgets')
export class WidgetsController {
  constructor(private readonly boards: WidgetBoards) {}

  @Get()
  @ApiOkResponse({ type: WidgetBoardDto, description: 'The gallery: each widget as it would start.' })
  gallery(@Query() query: BriefQuery): Promise<WidgetBoardDto> {
    return this.boards.gallery(patienceOf(query));
  }

  @Get(':id/settings')
  @ApiOkResponse({ type: [WidgetSettingDto] })
  settings(@Param('id') id: string): Promise<WidgetSettingDto[]> {
    return this.boards.settingsOf(id);
  }

  @Post('preview')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: WidgetBoardDto, description: 'One widget, as it would be. Nothing is stored.' })
  preview(
    @Query() query: BriefQuery,
    @Body() { widget, reveal = false, ...edit }: PreviewWidgetDto,
  ): Promise<WidgetBoardDto> {
    return this.boards.preview(widget, edit, patienceOf(query), reveal);
  }
}
