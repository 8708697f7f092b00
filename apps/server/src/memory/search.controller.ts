import { Body, Controller, Delete, Get, Put, Query } from '@nestjs/common';
import { ApiOkResponse } from '@nestjs/swagger';
import { Embeddings, MemorySearch } from '#libs/memory';
import { EmbeddingChoiceDto, EmbeddingStatusDto, MemorySearchDto, MemorySearchQuery } from './search.dto.js';

@Controller('api/memory')
export class MemorySearchController {
  constructor(
    private readonly memory: MemorySearch,
    private readonly embeddings: Embeddings,
  ) {}

  @Get('search')
  @ApiOkResponse({ type: MemorySearchDto })
  search(@Query() { q, limit, type, agentId }: MemorySearchQuery): Promise<MemorySearchDto> {
    return this.memory.find({ corpus: { type, agentId }, query: q, limit });
  }

  @Get('embeddings')
  @ApiOkResponse({ type: EmbeddingStatusDto })
  status(): Promise<EmbeddingStatusDto> {
    return this.embeddings.status();
  }

  @Put('embeddings')
  @ApiOkResponse({ type: EmbeddingStatusDto })
  choose(@Body() choice: EmbeddingChoiceDto): Promise<EmbeddingStatusDto> {
    return this.embeddings.choose(choice);
  }

  @Delete('embeddings')
  @ApiOkResponse({ type: EmbeddingStatusDto })
  turnOff(): Promise<EmbeddingStatusDto> {
    return this.embeddings.turnOff();
  }
}
