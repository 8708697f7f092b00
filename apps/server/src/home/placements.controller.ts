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
import { ApiCreatedResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { WidgetArranger, WidgetBoards } from '#libs/screens';
import { patienceOf } from './patience.js';
import {
  AddPlacementDto,
  BriefQuery,
  PlacementDto,
  PlacementParams,
  SurfaceParams,
  UpdatePlacementDto,
  WidgetBoardDto,
} from './widgets.dto.js';

@ApiTags('home')
@Controller('api/placements/:surface')
export class PlacementsController {
  constructor(
    private readonly boards: WidgetBoards,
    private readonly arranger: WidgetArranger,
  ) {}

  @Get()
  @ApiOkResponse({ type: WidgetBoardDto })
  list(@Param() { surface }: SurfaceParams, @Query() query: BriefQuery): Promise<WidgetBoardDto> {
    return this.boards.placed(surface, patienceOf(query));
  }

  @Post()
  @ApiCreatedResponse({ type: PlacementDto })
  add(
    @Param() { surface }: SurfaceParams,
    @Body() { widget, ...edit }: AddPlacementDto,
  ): Promise<PlacementDto> {
    return this.arranger.add(surface, widget, edit);
  }

  @Delete()
  @HttpCode(HttpStatus.NO_CONTENT)
  reset(@Param() { surface }: SurfaceParams): Promise<void> {
    return this.arranger.reset(surface);
  }

  @Patch(':id')
  @ApiOkResponse({ type: PlacementDto })
  update(
    @Param() { surface, id }: PlacementParams,
    @Body() changes: UpdatePlacementDto,
  ): Promise<PlacementDto> {
    return this.arranger.update(surface, id, changes);
  }

  @Delete(':id')
  @HttpCode(HttpStatus.NO_CONTENT)
  remove(@Param() { surface, id }: PlacementParams): Promise<void> {
    return this.arranger.remove(surface, id);
  }
}
