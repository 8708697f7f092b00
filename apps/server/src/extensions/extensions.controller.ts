import { Body, Controller, Get, HttpCode, HttpStatus, Param, Post, Query } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse } from '@nestjs/swagger';
import { Applier, Cancellations, Delegations, Drafts, Items, Repairs } from '#libs/extensions';
import { idOf } from '../http/id.pipe.js';
import { CancelItemDto, DelegateDto, ItemDetailDto, ItemPageDto, ItemQuery } from './extensions.dto.js';
import { AppliedDto, ApplyDto } from './proposals.dto.js';

const LISTED_REPAIRS = 200;

@Controller('api/extensions')
export class ExtensionsController {
  constructor(
    private readonly items: Items,
    private readonly drafts: Drafts,
    private readonly delegations: Delegations,
    private readonly repairs: Repairs,
    private readonly applier: Applier,
    private readonly cancellations: Cancellations,
  ) {}

  @Get()
  @ApiOkResponse({ type: ItemPageDto })
  list(@Query() query: ItemQuery): Promise<ItemPageDto> {
    return this.items.list(query);
  }

  @Post('delegations')
  @ApiCreatedResponse({ type: ItemDetailDto })
  async delegate(@Body() request: DelegateDto): Promise<ItemDetailDto> {
    return this.show((await this.delegations.queue(request)).id);
  }

  @Post('check')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: ItemPageDto, description: 'The repairs that are open after the check.' })
  async check(): Promise<ItemPageDto> {
    await this.repairs.checkNow();
    return this.items.list({ kind: 'repair', phase: 'open', limit: LISTED_REPAIRS });
  }

  @Get(':id')
  @ApiOkResponse({ type: ItemDetailDto })
  async show(@Param('id', idOf('work item')) id: string): Promise<ItemDetailDto> {
    // The item is read after the code, so that its untrusted sources are never fewer than that code's.
    const draft = await this.drafts.reportOn(id);
    return { ...(await this.items.get(id)), history: await this.items.historyOf(id), draft };
  }

  @Post(':id/cancel')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: ItemDetailDto })
  async cancel(
    @Param('id', idOf('work item')) id: string,
    @Body() { reason }: CancelItemDto,
  ): Promise<ItemDetailDto> {
    await this.cancellations.cancel(id, reason);
    return this.show(id);
  }

  @Post(':id/apply')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: AppliedDto })
  apply(@Param('id', idOf('work item')) id: string, @Body() application: ApplyDto): Promise<AppliedDto> {
    return this.applier.apply(id, application);
  }
}
