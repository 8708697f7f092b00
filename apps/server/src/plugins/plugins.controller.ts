import { Controller, Get } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { LoadReport } from '#libs/plugin-host';
import { PluginDto } from './plugins.dto.js';

@ApiTags('plugins')
@Controller('api/plugins')
export class PluginsController {
  constructor(private readonly report: LoadReport) {}

  @Get()
  @ApiOkResponse({ type: [PluginDto] })
  list(): PluginDto[] {
    return this.report.list();
  }
}
