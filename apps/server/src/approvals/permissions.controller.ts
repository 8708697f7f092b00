import { Controller, Delete, Get, HttpCode, HttpStatus, Param, Query } from '@nestjs/common';
import { ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { PermissionsService } from '#libs/approvals';
import { mapPage } from '#libs/kernel';
import { idOf } from '../http/id.pipe.js';
import { PageQuery } from '../http/paging.dto.js';
import { PermissionPageDto } from './permissions.dto.js';

@ApiTags('approvals')
@Controller('api/permissions')
export class PermissionsController {
  constructor(private readonly permissions: PermissionsService) {}

  @Get()
  @ApiOkResponse({ type: PermissionPageDto })
  async list(@Query() query: PageQuery): Promise<PermissionPageDto> {
    return mapPage(
      await this.permissions.list(query),
      ({ id, tool, version, agentId, conversationId, createdAt }) => ({
        id,
        tool,
        version,
        agentId,
        conversationId,
        createdAt: createdAt.toISOString(),
      }),
    );
  }

  @Delete(':id')
  @HttpCode(HttpStatus.NO_CONTENT)
  @ApiNoContentResponse()
  revoke(@Param('id', idOf('standing permission')) id: string): Promise<void> {
    return this.permissions.revoke(id);
  }
}
