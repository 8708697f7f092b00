import { Body, Controller, Get, HttpCode, HttpStatus, Param, Post, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { ActionsService, DecisionsService } from '#libs/approvals';
import { mapPage } from '#libs/kernel';
import { idOf } from '../http/id.pipe.js';
import { approvalView } from './approval.view.js';
import {
  ApprovalDto,
  ApprovalPageDto,
  ApprovalsQuery,
  ApproveDto,
  RejectDto,
  ResolveDto,
} from './approvals.dto.js';

const ID = idOf('approval');

@ApiTags('approvals')
@Controller('api/approvals')
export class ApprovalsController {
  constructor(
    private readonly actions: ActionsService,
    private readonly decisions: DecisionsService,
  ) {}

  @Get()
  @ApiOkResponse({ type: ApprovalPageDto })
  async list(@Query() query: ApprovalsQuery): Promise<ApprovalPageDto> {
    return mapPage(await this.actions.list(query), approvalView);
  }

  @Get(':id')
  @ApiOkResponse({ type: ApprovalDto })
  async show(@Param('id', ID) id: string): Promise<ApprovalDto> {
    return approvalView(await this.actions.get(id));
  }

  @Post(':id/approve')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: ApprovalDto })
  async approve(@Param('id', ID) id: string, @Body() body: ApproveDto): Promise<ApprovalDto> {
    return approvalView(await this.decisions.approve(id, body));
  }

  @Post(':id/reject')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: ApprovalDto })
  async reject(@Param('id', ID) id: string, @Body() body: RejectDto): Promise<ApprovalDto> {
    return approvalView(await this.decisions.reject(id, body));
  }

  @Post(':id/resolve')
  @HttpCode(HttpStatus.OK)
  @ApiOkResponse({ type: ApprovalDto })
  async resolve(@Param('id', ID) id: string, @Body() { state }: ResolveDto): Promise<ApprovalDto> {
    return approvalView(await this.decisions.resolve(id, state));
  }
}
