import { Body, Controller, Get, Patch, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { BudgetService, UsageService } from '#libs/models';
import { SpendDto, SpendLimitsDto, SpendQuery, UpdateSpendLimitsDto } from './spend.dto.js';

@ApiTags('spend')
@Controller('api/spend')
export class SpendController {
  constructor(
    private readonly usage: UsageService,
    private readonly budget: BudgetService,
  ) {}

  @Get()
  @ApiOkResponse({ type: SpendDto })
  async report(@Query() { days }: SpendQuery): Promise<SpendDto> {
    return { limits: await this.budget.limits(), ...(await this.usage.report(days)) };
  }

  @Patch('limits')
  @ApiOkResponse({ type: SpendLimitsDto })
  setLimits(@Body() limits: UpdateSpendLimitsDto): Promise<SpendLimitsDto> {
    return this.budget.setLimits(limits);
  }
}
