import {
  Body,
  Controller,
  Get,
  HttpCode,
  HttpStatus,
  Param,
  Post,
  Req,
  Res,
  UseGuards,
} from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { Throttle } from '@nestjs/throttler';
import type { Request, Response } from 'express';
import { clip, Refusal } from '#libs/kernel';
import { PageActs, pageEntriesOf, PageQueries, ScreenRegistry } from '#libs/screens';
import { ANY_JSON } from '../http/property.decorators.js';
import { KEPT_FOR_THE_OWNER, sendFile } from '../http/send-file.js';
import { resultOf } from '../tools/tool-outcome.view.js';
import { ToolOutcomeDto } from '../tools/tools.dto.js';
import { PageWritesGuard, WRITES_A_MINUTE } from './page-writes.guard.js';
import { PageActDto, PageEntryDto, PluginPagesDto } from './pages.dto.js';

@ApiTags('pages')
@Controller('api/pages')
export class PagesController {
  constructor(
    private readonly registry: ScreenRegistry,
    private readonly queries: PageQueries,
    private readonly acts: PageActs,
  ) {}

  @Get()
  @ApiOkResponse({ type: [PageEntryDto] })
  list(): PageEntryDto[] {
    return pageEntriesOf(this.registry.list());
  }

  @Get(':plugin')
  @ApiOkResponse({ type: PluginPagesDto })
  describe(@Param('plugin') name: string): PluginPagesDto {
    const plugin = this.registry.get(name);
    if (!plugin) throw new Refusal('not-found', `No plugin ${clip(name, 64)} is running.`);
    return { pages: plugin.pages, queries: plugin.queries };
  }

  @Get(':plugin/:query')
  @ApiOkResponse({
    schema: ANY_JSON,
    description: "What the query answers for the URL's parameters, or a file.",
  })
  async ask(
    @Param('plugin') plugin: string,
    @Param('query') query: string,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    const answer = await this.queries.ask(plugin, query, { ...request.query });
    if (answer.kind === 'data') return void response.json(answer.data);
    if (answer.file.immutable) response.set('Cache-Control', KEPT_FOR_THE_OWNER);
    sendFile(response, answer.file);
  }

  @Post(':plugin/act')
  @HttpCode(HttpStatus.OK)
  @UseGuards(PageWritesGuard)
  @Throttle({ default: { limit: WRITES_A_MINUTE } })
  @ApiOkResponse({ type: ToolOutcomeDto })
  async act(
    @Param('plugin') plugin: string,
    @Body() { tool, args = {} }: PageActDto,
  ): Promise<ToolOutcomeDto> {
    return resultOf(await this.acts.act(plugin, tool, args));
  }
}
