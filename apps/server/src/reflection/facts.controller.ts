import { Body, Controller, Delete, Get, HttpCode, HttpStatus, Param, Post, Query } from '@nestjs/common';
import { ApiOkResponse } from '@nestjs/swagger';
import { Facts } from '#libs/reflection';
import { idOf } from '../http/id.pipe.js';
import { FactQuery, KeepFactDto, ProposedFactDto, ProposedFactPageDto } from './facts.dto.js';

@Controller('api/reflection/facts')
export class FactsController {
  constructor(private readonly facts: Facts) {}

  @Get()
  @ApiOkResponse({ type: ProposedFactPageDto })
  list(@Query() filter: FactQuery): Promise<ProposedFactPageDto> {
    return this.facts.list(filter);
  }

  @Post(':id/keep')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: ProposedFactDto })
  keep(@Param('id', idOf('fact')) id: string, @Body() { text }: KeepFactDto): Promise<ProposedFactDto> {
    return this.facts.keep(id, text);
  }

  @Post(':id/discard')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: ProposedFactDto })
  discard(@Param('id', idOf('fact')) id: string): Promise<ProposedFactDto> {
    return this.facts.discard(id);
  }

  @Delete(':id')
  @HttpCode(HttpStatus.NO_CONTENT)
  erase(@Param('id', idOf('fact')) id: string): Promise<void> {
    return this.facts.erase(id);
  }
}
