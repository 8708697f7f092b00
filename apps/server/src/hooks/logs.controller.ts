import { Controller, Get, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { ExtensionLog } from '#libs/hooks';
import { LogPageDto, LogQuery } from './logs.dto.js';

@ApiTags('logs')
@Controller('api/logs')
export class LogsController {
  constructor(private readonly log: ExtensionLog) {}

  @Get('extensions')
  @ApiOkResponse({ type: LogPageDto })
  list(@Query() { plugin, level, limit, cursor }: LogQuery): Promise<LogPageDto> {
    return this.log.list({ plugin, level, limit, cursor });
  }
}
