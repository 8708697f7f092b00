import { Body, Controller, Get, HttpCode, HttpStatus, Param, Post, Query } from '@nestjs/common';
import { ApiOkResponse } from '@nestjs/swagger';
import { ProposalsService } from '#libs/approvals';
import { idOf } from '../http/id.pipe.js';
import {
  DecidedProposalDto,
  PolicyEffectDto,
  ProposalDto,
  ProposalPageDto,
  ProposalQuery,
  ProposalReasonDto,
} from './proposals.dto.js';

const ID = idOf('proposal');

@Controller('api/proposals')
export class ProposalsController {
  constructor(private readonly proposals: ProposalsService) {}

  @Get()
  @ApiOkResponse({ type: ProposalPageDto })
  list(@Query() filter: ProposalQuery): Promise<ProposalPageDto> {
    return this.proposals.list(filter);
  }

  @Get('effects')
  @ApiOkResponse({ type: [PolicyEffectDto] })
  effects(): Promise<PolicyEffectDto[]> {
    return this.proposals.effects();
  }

  @Get(':id')
  @ApiOkResponse({ type: ProposalDto })
  read(@Param('id', ID) id: string): Promise<ProposalDto> {
    return this.proposals.get(id);
  }

  @Post(':id/keep')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: DecidedProposalDto })
  keep(@Param('id', ID) id: string): Promise<DecidedProposalDto> {
    return this.proposals.keep(id);
  }

  @Post(':id/discard')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: DecidedProposalDto })
  discard(@Param('id', ID) id: string, @Body() { reason }: ProposalReasonDto): Promise<DecidedProposalDto> {
    return this.proposals.discard(id, reason);
  }

  @Post(':id/take-back')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: DecidedProposalDto })
  takeBack(@Param('id', ID) id: string, @Body() { reason }: ProposalReasonDto): Promise<DecidedProposalDto> {
    return this.proposals.takeBack(id, reason);
  }
}
