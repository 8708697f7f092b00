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
import { MemoryService } from '#libs/memory';
import { AddMemoryDto, CorrectMemoryDto, MemoryDto, MemoryPageDto, MemoryQuery } from './memory.dto.js';

@Controller('api/memory')
export class MemoryController {
  constructor(private readonly memory: MemoryService) {}

  @Get()
  @ApiOkResponse({ type: MemoryPageDto })
  list(@Query() filter: MemoryQuery): Promise<MemoryPageDto> {
    return this.memory.list(filter);
  }

  @Post()
  @ApiCreatedResponse({ type: MemoryDto })
  add(@Body() draft: AddMemoryDto): Promise<MemoryDto> {
    return this.memory.add(draft);
  }

  @Patch(':id')
  @ApiOkResponse({ type: MemoryDto })
  correct(@Param('id') id: string, @Body() changes: CorrectMemoryDto): Promise<MemoryDto> {
    return this.memory.correct(id, changes);
  }

  @Delete(':id')
  @HttpCode(HttpStatus.NO_CONTENT)
  delete(@Param('id') id: string): Promise<void> {
    return this.memory.delete(id);
  }
}
