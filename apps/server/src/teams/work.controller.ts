import { Body, Controller, Get, HttpCode, HttpStatus, Param, Post, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { Board } from '#libs/work';
import { CancelUnitDto, WorkQuery, WorkUnitDto, WorkUnitPageDto } from './work.dto.js';

@ApiTags('teams')
@Controller('api/work')
export class WorkController {
  constructor(private readonly board: Board) {}

  @Get()
  @ApiOkResponse({ type: WorkUnitPageDto })
  list(@Query() query: WorkQuery): Promise<WorkUnitPageDto> {
    return this.board.list(query);
  }

  @Get(':reference')
  @ApiOkResponse({ type: WorkUnitDto })
  show(@Param('reference') reference: string): Promise<WorkUnitDto> {
    return this.board.get(reference);
  }

  @Post(':reference/cancel')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: WorkUnitDto, description: "The assignee's turn is stopped too." })
  cancel(@Param('reference') reference: string, @Body() { reason }: CancelUnitDto): Promise<WorkUnitDto> {
    return this.board.cancel(reference, reason);
  }
}
