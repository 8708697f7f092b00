import { Body, Controller, Delete, Get, Param, Put } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { Colleagues } from '#libs/work';
import { AllowDelegatesDto, DelegationDto } from './delegates.dto.js';

@ApiTags('teams')
@Controller('api/agents/:id/delegates')
export class DelegatesController {
  constructor(private readonly colleagues: Colleagues) {}

  @Get()
  @ApiOkResponse({ type: DelegationDto })
  show(@Param('id') id: string): Promise<DelegationDto> {
    return this.colleagues.of(id);
  }

  @Put()
  @ApiOkResponse({ type: DelegationDto })
  allow(@Param('id') id: string, @Body() { agents }: AllowDelegatesDto): Promise<DelegationDto> {
    return this.colleagues.allow(id, agents);
  }

  @Delete()
  @ApiOkResponse({ type: DelegationDto, description: "Without a list, the agent's roles decide." })
  reset(@Param('id') id: string): Promise<DelegationDto> {
    return this.colleagues.allow(id, null);
  }
}
